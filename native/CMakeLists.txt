add_library(icebreaker_native STATIC character_data.cpp player.cpp profile_choice.cpp rule_watch.cpp shown_attack.cpp wire.cpp)
icebreaker_compile_together(icebreaker_native)
add_library(Icebreaker::native ALIAS icebreaker_native)
target_link_libraries(icebreaker_native PUBLIC icebreaker_agents)

add_library(icebreaker_c_interface OBJECT c_interface.cpp)
add_library(Icebreaker::c_interface ALIAS icebreaker_c_interface)
target_link_libraries(icebreaker_c_interface PUBLIC icebreaker_native)

if(NOT JNI_HEADERS)
  return()
endif()

add_library(icebreaker_jni OBJECT jni.cpp)
add_library(Icebreaker::jni ALIAS icebreaker_jni)
target_link_libraries(icebreaker_jni PUBLIC icebreaker_native)
# Linux's jni_md.h gives the right types for 64-bit Windows too.
target_include_directories(icebreaker_jni SYSTEM PRIVATE ${JNI_HEADERS} ${JNI_HEADERS}/linux)

icebreaker_add_jar_library(icebreaker_library ${SHARE} ${ICEBREAKER_BOT_SOURCES})

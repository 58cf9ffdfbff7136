add_library(icebreaker_native STATIC player.cpp profile_choice.cpp wire.cpp)
target_link_libraries(icebreaker_native PUBLIC icebreaker_agents)

add_library(icebreaker_c_interface OBJECT c_interface.cpp)
target_link_libraries(icebreaker_c_interface PUBLIC icebreaker_native)

if(NOT JNI_HEADERS)
  return()
endif()

add_library(icebreaker_jni OBJECT jni.cpp)
target_link_libraries(icebreaker_jni PUBLIC icebreaker_native)
# Linux's jni_md.h gives the right types for 64-bit Windows too.
target_include_directories(icebreaker_jni SYSTEM PRIVATE ${JNI_HEADERS} ${JNI_HEADERS}/linux)

# A library for a jar: self-contained, with nothing exported but the entry points.
function(add_bot_library target folder)
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE icebreaker_c_interface icebreaker_jni)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME icebreaker LIBRARY_OUTPUT_DIRECTORY ${folder} SKIP_BUILD_RPATH ON)
  target_link_options(${target} PRIVATE -s -Wl,--gc-sections)
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "")
    target_link_options(${target} PRIVATE -static -Wl,--no-insert-timestamp)
  else()
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
      -Wl,--version-script=${PROJECT_SOURCE_DIR}/native/exports.map)
  endif()
endfunction()

add_bot_library(icebreaker_library ${SHARE})
# If the code has changed, the portable libraries are stale, and must not be packaged.
add_custom_command(TARGET icebreaker_library POST_BUILD COMMAND ${CMAKE_COMMAND} -E rm -rf ${SHARE}/portable VERBATIM)

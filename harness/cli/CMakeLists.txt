set(further bench_command.cpp character_commands.cpp entry_commands.cpp further_commands.cpp play_command.cpp
  socket_commands.cpp sound_commands.cpp train_commands.cpp tune_command.cpp)
icebreaker_add_library(cli FOLDERS ${CMAKE_CURRENT_SOURCE_DIR} USES ladder
  EXCEPT main.cpp further_commands_left_out.cpp ${further})

add_library(icebreaker_further_commands OBJECT ${further})
icebreaker_compile_together(icebreaker_further_commands)
target_link_libraries(icebreaker_further_commands PUBLIC icebreaker_cli icebreaker_entry icebreaker_learning
  icebreaker_servers)
add_library(icebreaker_left_out OBJECT further_commands_left_out.cpp)
target_link_libraries(icebreaker_left_out PUBLIC icebreaker_cli)
# Parsing takes no time, and CLI11 takes long to optimise.
foreach(target icebreaker_cli icebreaker_further_commands icebreaker_left_out)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O0>)
endforeach()

add_executable(icebreaker main.cpp)
set_target_properties(icebreaker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(icebreaker PRIVATE $<IF:$<BOOL:${ICEBREAKER_ALL_COMMANDS}>,icebreaker_further_commands,icebreaker_left_out>)
icebreaker_record_commit(icebreaker ${PROJECT_BINARY_DIR})
if(JNI_HEADERS)
  add_dependencies(icebreaker icebreaker_java)
endif()
if(JNI_HEADERS AND ICEBREAKER_ALL_COMMANDS)
  add_dependencies(icebreaker icebreaker_library)
endif()

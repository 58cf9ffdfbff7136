icebreaker_add_folder(
  SOURCES bench_command.cpp character_arguments.cpp character_commands.cpp command_line.cpp console.cpp
    entry_commands.cpp event.cpp information_commands.cpp official_match.cpp play_commands.cpp
    replay_commands.cpp run_replays.cpp run_setup.cpp shared_options.cpp socket_commands.cpp train_commands.cpp tune_command.cpp
  USES bench characters official serve tuning
  LIBRARIES CLI11::CLI11)

add_executable(icebreaker main.cpp)
target_link_libraries(icebreaker PRIVATE icebreaker_cli)
set_target_properties(icebreaker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(JNI_HEADERS)
  add_dependencies(icebreaker icebreaker_library icebreaker_java)
endif()

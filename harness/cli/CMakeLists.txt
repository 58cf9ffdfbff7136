icebreaker_add_folder(
  SOURCES balance_command.cpp bench_command.cpp character_arguments.cpp character_commands.cpp command_line.cpp
    compare_command.cpp console.cpp entry_commands.cpp event.cpp event_commands.cpp exploit_command.cpp
    information_commands.cpp official_match.cpp play_command.cpp replay_commands.cpp roll_call.cpp run_replays.cpp
    run_setup.cpp shared_options.cpp socket_commands.cpp train_commands.cpp training_run.cpp tune_command.cpp
    tuner.cpp
  USES bench characters official play serve tuning
  LIBRARIES CLI11::CLI11)

add_executable(icebreaker main.cpp)
target_link_libraries(icebreaker PRIVATE icebreaker_cli)
set_target_properties(icebreaker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(JNI_HEADERS)
  add_dependencies(icebreaker icebreaker_library icebreaker_java)
endif()

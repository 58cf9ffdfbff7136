# What the Python package shares with the program. It needs no library of its own.
add_library(icebreaker_lineup STATIC games/bot_file.cpp games/catalogue.cpp games/profiles.cpp 
  support/crash.cpp support/descriptor.cpp support/files.cpp support/interrupt.cpp support/scratch_folder.cpp support/writing.cpp)
icebreaker_compile_by_folder(icebreaker_lineup)
target_link_libraries(icebreaker_lineup PUBLIC icebreaker_native ${CMAKE_DL_LIBS})
add_compile_definitions(ICEBREAKER_VERSION="${PROJECT_VERSION}")
add_subdirectory(gym)
if(SKBUILD)
  return()
endif()

# The referee alone, which is all that a bot's own tests need.
add_library(icebreaker_testing STATIC referee/native_seat.cpp referee/referee.cpp sdk/testing.cpp)
add_library(Icebreaker::testing ALIAS icebreaker_testing)
target_link_libraries(icebreaker_testing PUBLIC icebreaker_lineup)
target_include_directories(icebreaker_testing INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/sdk>)
set_source_files_properties(sdk/testing.cpp PROPERTIES COMPILE_DEFINITIONS ICEBREAKER_SHARE=nullptr)

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_library(SECCOMP_LIBRARY seccomp REQUIRED)
find_library(ZIP_LIBRARY zip REQUIRED)

set(deciding_folders ${PROJECT_SOURCE_DIR}/simulator ${PROJECT_SOURCE_DIR}/agents referee)
list(TRANSFORM deciding_folders APPEND /*.[chi][pn][pl] OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE deciding_code CONFIGURE_DEPENDS ${patterns})
icebreaker_fingerprint(${CMAKE_CURRENT_SOURCE_DIR}/games/code_fingerprint.cpp.in code_fingerprint.cpp ${deciding_code})

add_library(icebreaker_harness STATIC
  code_fingerprint.cpp
  bench/bench.cpp
  characters/frame_data.cpp
  characters/warnings.cpp
  cli/character_arguments.cpp
  cli/character_commands.cpp
  cli/command_line.cpp
  cli/console.cpp
  cli/entry_commands.cpp
  cli/event.cpp
  cli/information_commands.cpp
  cli/official_command.cpp
  cli/play_commands.cpp
  cli/replay_commands.cpp
  cli/run_replays.cpp
  cli/run_setup.cpp
  cli/train_commands.cpp
  cli/tune_command.cpp
  entry/check.cpp
  entry/class_file.cpp
  entry/package.cpp
  entry/script.cpp
  entry/trace.cpp
  games/cluster.cpp
  games/entrant.cpp
  games/game.cpp
  games/game_json.cpp
  games/journal.cpp
  games/replay_folder.cpp
  games/runner.cpp
  games/worker.cpp
  ladder/run_warnings.cpp
  ladder/league.cpp
  ladder/repeats.cpp
  ladder/schedule.cpp
  ladder/standings.cpp
  ladder/summary.cpp
  learning/backend.cpp
  learning/curves.cpp
  learning/discriminant.cpp
  learning/glod.cpp
  learning/ppo.cpp
  learning/research.cpp
  learning/sac.cpp
  learning/sparring.cpp
  learning/trainer.cpp
  official/installation.cpp
  official/java_log.cpp
  official/server.cpp
  referee/jar_seat.cpp
  referee/strict_child.cpp
  referee/strict_seat.cpp
  referee/watchdog.cpp
  report/notes.cpp
  report/pages.cpp
  report/replay_check.cpp
  sdk/new_project.cpp
  stats/intervals.cpp
  stats/rating.cpp
  stats/sprt.cpp
  support/archive.cpp
  support/process.cpp
  support/table.cpp
  tuning/brain_breeder.cpp
  tuning/campaign.cpp
  tuning/chain_breeder.cpp
  tuning/optimiser.cpp
  tuning/spsa.cpp
  tuning/tuning_folder.cpp
  tuning/trait_breeder.cpp)
icebreaker_compile_by_folder(icebreaker_harness)
target_link_libraries(icebreaker_harness
  PUBLIC icebreaker_testing fmt::fmt Threads::Threads
  PRIVATE CLI11::CLI11 Eigen3::Eigen ZLIB::ZLIB ${SECCOMP_LIBRARY} ${ZIP_LIBRARY} rt)
# Nothing here is hot enough to repay -O3's compile time.
target_compile_options(icebreaker_harness PRIVATE $<$<CONFIG:Release>:-O1>)
set_source_files_properties(learning/glod.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)

# MPI touches one file, so finding it later rebuilds only that.
add_library(icebreaker_messages STATIC games/messages.cpp)
target_link_libraries(icebreaker_messages PRIVATE icebreaker_simulator)
target_link_libraries(icebreaker_harness PRIVATE icebreaker_messages)
if(ICEBREAKER_MPI)
  set(MPI_CXX_SKIP_MPICXX ON)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(ICEBREAKER_MPI AND MPI_CXX_FOUND)
  target_link_libraries(icebreaker_messages PRIVATE MPI::MPI_CXX)
  target_compile_definitions(icebreaker_messages PRIVATE ICEBREAKER_HAS_MPI)
  set(ICEBREAKER_HAS_MPI ON PARENT_SCOPE)
endif()

add_executable(icebreaker cli/main.cpp)
target_link_libraries(icebreaker PRIVATE icebreaker_harness)
set_target_properties(icebreaker PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(JNI_HEADERS)
  add_dependencies(icebreaker icebreaker_library icebreaker_java)
endif()

# libtorch's own CMake files ask for far more than its CPU library needs.
if(ICEBREAKER_TORCH)
  find_path(TORCH_HEADERS torch/csrc/api/include/torch/types.h)
  find_library(TORCH_LIBRARY torch_cpu)
  find_library(C10_LIBRARY c10)
  find_library(GLOG_LIBRARY glog)
endif()
if(ICEBREAKER_TORCH AND TORCH_HEADERS AND TORCH_LIBRARY)
  add_library(icebreaker_torch MODULE learning/torch/learners.cpp learning/torch/module.cpp)
  icebreaker_compile_by_folder(icebreaker_torch)
  target_include_directories(icebreaker_torch PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(icebreaker_torch SYSTEM PRIVATE ${TORCH_HEADERS} ${TORCH_HEADERS}/torch/csrc/api/include)
  target_link_libraries(icebreaker_torch PRIVATE ${TORCH_LIBRARY} ${C10_LIBRARY} $<$<BOOL:${GLOG_LIBRARY}>:${GLOG_LIBRARY}>)
  target_compile_options(icebreaker_torch PRIVATE $<$<CONFIG:Release>:-O0>) # The work is in libtorch.
  set_target_properties(icebreaker_torch PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${SHARE})
endif()

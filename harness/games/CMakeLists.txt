set(deciding_folders ${PROJECT_SOURCE_DIR}/simulator ${PROJECT_SOURCE_DIR}/agents ../referee ../jvm ../pybots ../sandbox ../strict)
list(TRANSFORM deciding_folders APPEND /*.[chi][pn][pl] OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE deciding_code CONFIGURE_DEPENDS ${patterns} ../pybots/*.py ${PROJECT_SOURCE_DIR}/java/host/*.java
  ${PROJECT_SOURCE_DIR}/simulator/characters/*)
icebreaker_fingerprint(${CMAKE_CURRENT_SOURCE_DIR}/code_fingerprint.cpp.in code_fingerprint.cpp ${deciding_code})

find_path(XXHASH_HEADERS xxhash.h REQUIRED)
icebreaker_add_folder(
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/code_fingerprint.cpp bot_traces.cpp cluster.cpp file_hashes.cpp game.cpp
    game_json.cpp journal.cpp messages.cpp notes.cpp official_logs.cpp replay_folder.cpp run_identity.cpp runner.cpp
    seating.cpp worker.cpp
  USES analysis jvm pybots strict
  LIBRARIES fmt::fmt Threads::Threads)
target_include_directories(icebreaker_games SYSTEM PRIVATE ${XXHASH_HEADERS})
add_dependencies(icebreaker_games icebreaker_code_fingerprint)

# Compiled apart, so that a new fingerprint, or finding MPI later, rebuilds one small file.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/code_fingerprint.cpp messages.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(ICEBREAKER_HAS_MPI)
  target_link_libraries(icebreaker_games PRIVATE MPI::MPI_CXX)
  set_source_files_properties(messages.cpp PROPERTIES COMPILE_DEFINITIONS ICEBREAKER_HAS_MPI)
endif()

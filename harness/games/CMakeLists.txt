set(deciding_folders ${PROJECT_SOURCE_DIR}/simulator ${PROJECT_SOURCE_DIR}/agents ../referee ../jvm ../pybots ../strict)
list(TRANSFORM deciding_folders APPEND /*.[chi][pn][pl] OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE deciding_code CONFIGURE_DEPENDS ${patterns})
icebreaker_fingerprint(${CMAKE_CURRENT_SOURCE_DIR}/code_fingerprint.cpp.in code_fingerprint.cpp ${deciding_code})

icebreaker_add_folder(
  SOURCES ${CMAKE_CURRENT_BINARY_DIR}/code_fingerprint.cpp cluster.cpp game.cpp game_json.cpp
    journal.cpp messages.cpp notes.cpp official_logs.cpp replay_folder.cpp runner.cpp seating.cpp worker.cpp
  USES analysis jvm pybots strict
  LIBRARIES fmt::fmt Threads::Threads)
add_dependencies(icebreaker_games icebreaker_code_fingerprint)

# Compiled apart, so that a new fingerprint, or finding MPI later, rebuilds one small file.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/code_fingerprint.cpp messages.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(ICEBREAKER_HAS_MPI)
  target_link_libraries(icebreaker_games PRIVATE MPI::MPI_CXX)
  set_source_files_properties(messages.cpp PROPERTIES COMPILE_DEFINITIONS ICEBREAKER_HAS_MPI)
endif()

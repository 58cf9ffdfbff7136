add_library(icebreaker_simulator STATIC
  batch/batch.cpp
  batch/instruction_set.cpp
  batch/kernel.cpp
  batch/lanes.cpp
  character_file.cpp
  named_text.cpp
  rebalance.cpp
  replay.cpp
  rollout.cpp
  state.cpp
  step.cpp
  table_file.cpp
  text.cpp
  verify.cpp)
target_include_directories(icebreaker_simulator PUBLIC ${PROJECT_SOURCE_DIR})

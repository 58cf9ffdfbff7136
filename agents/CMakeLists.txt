add_library(icebreaker_agents STATIC
  agent_table.cpp
  icebreaker/evaluation.cpp
  icebreaker/icebreaker.cpp
  icebreaker/plan_search.cpp
  json_file.cpp
  mcts/mcts.cpp
  mcts/official_simulator.cpp
  mcts/sample_mcts.cpp
  mcts/uct.cpp
  parameters.cpp
  prediction/guesses.cpp
  prediction/habit_memory.cpp
  prediction/habit_model.cpp
  prediction/habit_prior.cpp
  prediction/timeline.cpp
  profile.cpp
  scripted/random.cpp)
target_link_libraries(icebreaker_agents PUBLIC icebreaker_simulator)

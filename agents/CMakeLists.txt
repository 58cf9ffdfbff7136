add_library(icebreaker_agents STATIC
  agent.cpp
  agent_table.cpp
  evolved/brain.cpp
  evolved/chain.cpp
  evolved/tactics.cpp
  former_names.cpp
  icebreaker/icebreaker.cpp
  icebreaker/network/evaluation_cache.cpp
  icebreaker/network/network_search.cpp
  icebreaker/network/opponent_mixture.cpp
  icebreaker/network/rollout_model.cpp
  icebreaker/network/stall_penalty.cpp
  icebreaker/plans/mcts_predictor.cpp
  icebreaker/plans/plan_evaluation.cpp
  icebreaker/plans/plan_optimiser.cpp
  icebreaker/plans/plan_search.cpp
  icebreaker/routes/route.cpp
  icebreaker/routes/route_search.cpp
  icebreaker/routes/router.cpp
  json_file.cpp
  mcts/mcts.cpp
  mcts/official_simulator.cpp
  mcts/sample_mcts.cpp
  minimax/minimax.cpp
  minimax/outcomes.cpp
  neural/action_mask.cpp
  neural/attack_table.cpp
  neural/controls.cpp
  neural/data_observation.cpp
  neural/kernels/kernels.cpp
  neural/network.cpp
  neural/policy.cpp
  neural/policy_agent.cpp
  neural/present_observation.cpp
  neural/weights.cpp
  parameters.cpp
  prediction/determinizations.cpp
  prediction/habit_memory.cpp
  prediction/habit_model.cpp
  prediction/habit_prior.cpp
  prediction/move_runner.cpp
  prediction/position.cpp
  prediction/reach.cpp
  prediction/rolling_forecast.cpp
  prediction/state_history.cpp
  prediction/timeline.cpp
  profile.cpp
  rhea/population.cpp
  rhea/rhea.cpp
  rhea/softmax_model.cpp
  scripted/facts.cpp
  scripted/fsm.cpp
  scripted/random.cpp
  scripted/utility.cpp
  scripted/utility_rules.cpp
  sealed_file.cpp
  search/uct.cpp)
icebreaker_compile_by_folder(icebreaker_agents)
# Highway's assertions need its library, of which we use only the headers.
set_source_files_properties(neural/kernels/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS HWY_IS_DEBUG_BUILD=0)

# What <icebreaker/bot.hpp> includes. A .bot file carries its own copy of the code behind these, and
# of the simulator, so it is stamped with a hash of them all.
set(bot_interface action_list agent agent_entry parameters prediction/current_rules prediction/forecast
  prediction/move_agent prediction/move_runner prediction/predicting_agent prediction/reach
  prediction/rolling_forecast prediction/stored_state prediction/timeline)
set(ICEBREAKER_BOT_INTERFACE ${bot_interface} PARENT_SCOPE)
list(TRANSFORM bot_interface APPEND .[ch]pp)
file(GLOB interface_code ${bot_interface} sdk/icebreaker/*.hpp)
file(GLOB_RECURSE simulator_code CONFIGURE_DEPENDS ../simulator/*.[ch]pp ../simulator/*.inl)
icebreaker_fingerprint(${CMAKE_CURRENT_SOURCE_DIR}/sdk/source_fingerprint.cpp.in source_fingerprint.cpp
  ${interface_code} ${simulator_code})
target_sources(icebreaker_agents PRIVATE source_fingerprint.cpp)
add_dependencies(icebreaker_agents icebreaker_source_fingerprint)

add_library(Icebreaker::agents ALIAS icebreaker_agents)
target_link_libraries(icebreaker_agents PUBLIC icebreaker_simulator)
target_include_directories(icebreaker_agents INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/sdk>)

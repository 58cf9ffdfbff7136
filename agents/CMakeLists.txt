file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
set(readers ${sources})
list(FILTER readers INCLUDE REGEX "^(formats/|profile|.*habit_memory|.*utility_rules|.*weights)")
list(REMOVE_ITEM sources ${readers})
add_library(icebreaker_agent_files OBJECT ${readers})
target_link_libraries(icebreaker_agent_files PRIVATE icebreaker_simulator)
icebreaker_compile_together(icebreaker_agent_files)
icebreaker_compile_quickly(icebreaker_agent_files)

add_library(icebreaker_agents STATIC ${sources} $<TARGET_OBJECTS:icebreaker_agent_files>)
icebreaker_compile_together(icebreaker_agents)
# Highway's assertions need its library, of which we use only the headers.
set_source_files_properties(neural/kernels/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_DEFINITIONS HWY_IS_DEBUG_BUILD=0)

# What <icebreaker/bot.hpp> includes. A .bot file carries its own copy of the code behind these, and
# of the simulator, so it is stamped with a hash of them all.
set(bot_interface action_list agent agent_entry parameters prediction/current_rules prediction/forecast prediction/key_log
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

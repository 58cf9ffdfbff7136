find_package(GTest)
if(NOT TARGET GTest::gmock)
  message(STATUS "GoogleTest and GoogleMock were not found, so the tests are left out")
  return()
endif()
include(GoogleTest)

add_compile_options($<$<CONFIG:Release>:-O0>)

# The program and its library again, with agents that break the rules.
set(breakers ${CMAKE_CURRENT_BINARY_DIR}/rule_breakers)
add_library(breaker_agents OBJECT harness/rule_breakers/agents.cpp)
target_link_libraries(breaker_agents PUBLIC icebreaker_agents)
add_executable(rule_breakers ${PROJECT_SOURCE_DIR}/harness/cli/main.cpp)
target_link_libraries(rule_breakers PRIVATE breaker_agents icebreaker_further_commands)
set_target_properties(rule_breakers PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${breakers})
file(MAKE_DIRECTORY ${breakers}/share)
foreach(part aiData characters java pages python_host sandbox submission)
  file(CREATE_LINK ${SHARE}/${part} ${breakers}/share/${part} SYMBOLIC)
endforeach()
if(JNI_HEADERS)
  icebreaker_add_jar_library(rule_breakers_library ${breakers}/share $<TARGET_OBJECTS:breaker_agents>)
  add_dependencies(rule_breakers rule_breakers_library)
endif()

icebreaker_add_bot(MyBot ../harness/sdk/template/bot.cpp)
icebreaker_add_bot_test(MyBot ../harness/sdk/template/bot_test.cpp)
icebreaker_add_bot(Crasher harness/crashing_bot.cpp)
icebreaker_add_bot(Released released/bot.cpp)
icebreaker_add_bot_test(Released released/plays.cpp)

# The reference's examples are compiled and run as a bot's test.
set(reference ${PROJECT_SOURCE_DIR}/docs/sdk.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${reference})
file(READ ${reference} examples)
set(code "")
while(examples MATCHES "```cpp\n([^`]*)```(.*)")
  string(APPEND code "${CMAKE_MATCH_1}")
  set(examples "${CMAKE_MATCH_2}")
endwhile()
file(CONFIGURE OUTPUT sdk_examples.cpp CONTENT "@code@" @ONLY)
add_executable(sdk_examples ${CMAKE_CURRENT_BINARY_DIR}/sdk_examples.cpp)
target_link_libraries(sdk_examples PRIVATE Icebreaker::testing)
target_compile_definitions(sdk_examples PRIVATE ICEBREAKER_SHARE="${SHARE}")
set_target_properties(sdk_examples PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME OwnBot.TheReferencesExamplesRun COMMAND sdk_examples)

add_library(future_bot MODULE harness/future_bot.cpp)
target_link_libraries(future_bot PRIVATE icebreaker_agents)
set_target_properties(future_bot PROPERTIES OUTPUT_NAME future PREFIX "" SUFFIX .bot)

add_library(fuzzed_parsers STATIC fuzz/parsers.cpp)
target_link_libraries(fuzzed_parsers PUBLIC icebreaker_characters icebreaker_ladder)
target_compile_definitions(fuzzed_parsers PRIVATE ICEBREAKER_SOURCE="${PROJECT_SOURCE_DIR}")
add_library(fuzzer_entry OBJECT fuzz/fuzzer.cpp)
target_link_libraries(fuzzer_entry PUBLIC fuzzed_parsers)
if(ICEBREAKER_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzzer_entry -fsanitize=fuzzer)
endif()

add_library(test_support STATIC support/fixtures.cpp support/games.cpp support/program.cpp)
icebreaker_compile_together(test_support)
target_link_libraries(test_support PUBLIC icebreaker_referee GTest::gmock GTest::gtest_main)
target_compile_definitions(test_support
  PRIVATE ICEBREAKER_SOURCE="${PROJECT_SOURCE_DIR}" PUBLIC ICEBREAKER_TEST_MPI=$<BOOL:${ICEBREAKER_HAS_MPI}>)

# add_tests(NAME SOURCE...) goes beside the program, so that it finds the same share/.
function(add_tests name)
  add_executable(${name} ${ARGN})
  icebreaker_compile_together(${name})
  target_link_libraries(${name} PRIVATE test_support icebreaker_c_interface)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

# These start no program, so that they are a small build for the sanitizers.
add_tests(core_tests
  agents/agents_test.cpp
  agents/archetype_test.cpp
  agents/blind_test.cpp
  agents/deadline_test.cpp
  agents/kernels_test.cpp
  agents/neural_test.cpp
  agents/prediction_test.cpp
  agents/profile_test.cpp
  agents/roster_test.cpp
  agents/routes_test.cpp
  agents/side_by_side_test.cpp
  agents/signature_test.cpp
  agents/stand_off_test.cpp
  agents/strength_test.cpp
  fuzz/parsers_test.cpp
  media/canvas_test.cpp
  media/mixer_test.cpp
  simulator/batch_test.cpp
  simulator/character_file_test.cpp
  simulator/instruction_set_test.cpp
  simulator/legs_test.cpp
  simulator/replay_test.cpp
  simulator/step_test.cpp)
target_link_libraries(core_tests PRIVATE fuzzed_parsers)

file(GLOB program_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
  harness/*_test.cpp native/*_test.cpp released/*_test.cpp sdk/*_test.cpp serve/*.cpp)
list(REMOVE_ITEM program_tests native/races_test.cpp)
add_tests(icebreaker_tests ${program_tests})
target_link_libraries(icebreaker_tests PRIVATE icebreaker_entry icebreaker_learning icebreaker_sdk icebreaker_servers)
target_compile_definitions(icebreaker_tests PRIVATE ICEBREAKER_SHARE="${SHARE}"
  ICEBREAKER_NODE_MODULES="${ICEBREAKER_TOOLS}/browser/node_modules")
add_dependencies(icebreaker_tests icebreaker rule_breakers MyBot_bot Crasher_bot future_bot)
if(TARGET icebreaker_torch)
  add_dependencies(icebreaker_tests icebreaker_torch)
endif()

# Apart from the rest, so that ThreadSanitizer needs only a small build.
add_executable(race_tests native/races_test.cpp)
target_link_libraries(race_tests PRIVATE icebreaker_c_interface GTest::gtest_main)

set(discovery DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
set(real_time "Official.WeBeat*")
# Whether learning succeeds takes long to tell, so only `./run test all` asks.
set(learning "*.*LearnsToBeat*:*.MuonLearns*:*.ANetworkThatBeatsItsStart*")
gtest_discover_tests(icebreaker_tests ${discovery} TEST_FILTER "-${real_time}:${learning}" PROPERTIES TIMEOUT 900)
gtest_discover_tests(icebreaker_tests ${discovery} TEST_FILTER "${learning}" PROPERTIES TIMEOUT 900 LABELS slow)
gtest_discover_tests(icebreaker_tests ${discovery} TEST_FILTER "${real_time}" PROPERTIES TIMEOUT 900 RUN_SERIAL ON)
# Firefox is slow to start, so the default run gives it one test of each page, and `all` the rest.
set(each_page "Play.AWholeRound*:Viewer.KeysWork*:Viewer.ItFits*:Pages.TheReportStands*:Pages.Tuning*")
set(in_firefox ${discovery} TEST_PREFIX Firefox. PROPERTIES TIMEOUT 900 ENVIRONMENT ICEBREAKER_BROWSER=firefox)
gtest_discover_tests(icebreaker_tests TEST_FILTER "${each_page}" ${in_firefox})
gtest_discover_tests(icebreaker_tests TEST_FILTER "Play.*:Viewer.*:Pages.*-${each_page}" ${in_firefox} LABELS slow)
gtest_discover_tests(core_tests ${discovery} PROPERTIES TIMEOUT 900 LABELS core)
gtest_discover_tests(race_tests ${discovery} PROPERTIES TIMEOUT 900)

add_test(NAME Layers.AnIncludeThatGoesUpIsFound
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/layers -P ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.cmake)
add_test(NAME OwnBot.ItsStampFollowsTheInterfaceAndTheRules
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/stamp -P ${CMAKE_CURRENT_SOURCE_DIR}/stamp_test.cmake)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(processors native haswell icelake-server)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  set(processors armv8.5-a+crypto+sve2)
endif()
foreach(processor IN LISTS processors)
  add_test(NAME Kernel.CompilesFor/${processor}
    COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -march=${processor} -fsyntax-only -I${PROJECT_SOURCE_DIR}
      -isystem ${PROJECT_BINARY_DIR}/third_party ${PROJECT_SOURCE_DIR}/simulator/batch/kernel.cpp
      ${PROJECT_SOURCE_DIR}/simulator/packed/kernel.cpp ${PROJECT_SOURCE_DIR}/agents/neural/kernels/kernels.cpp
      ${PROJECT_SOURCE_DIR}/harness/jobs/learning/arithmetic/fixed_point.cpp ${PROJECT_SOURCE_DIR}/harness/game/screen/kernels.cpp)
endforeach()

find_program(PYTEST pytest NO_DEFAULT_PATH PATHS ${ICEBREAKER_TOOLS}/python/bin)
foreach(part python python/test_examples.py released)
  get_filename_component(name ${part} NAME_WE)
  if(PYTEST AND TARGET icebreaker_python)
    add_test(NAME Python.${name} COMMAND ${PYTEST} tests/${part} --ignore=tests/python/test_examples.py
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  else()
    add_test(NAME Python.${name} COMMAND ${CMAKE_COMMAND} -E echo "Left out: needs the Python that ./run test installs, and no sanitizer")
  endif()
  set_tests_properties(Python.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^Left out" COST 100 TIMEOUT 1800 ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1;OPENBLAS_NUM_THREADS=1;ICEBREAKER_PROGRAM=${PROJECT_BINARY_DIR}/icebreaker")
endforeach()
set_tests_properties(Python.test_examples PROPERTIES LABELS learning)

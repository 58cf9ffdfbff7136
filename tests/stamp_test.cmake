# cmake -DSOURCE=... -DWORK=... -P: the stamp of a .bot file follows the interface and the rules.
file(REMOVE_RECURSE ${WORK})
foreach(part CMakeLists.txt agents cmake native simulator)
  file(COPY ${SOURCE}/${part} DESTINATION ${WORK}/source)
endforeach()
execute_process(COMMAND ${CMAKE_COMMAND} -S ${WORK}/source -B ${WORK}/build -G Ninja -DICEBREAKER_LIBRARY_ONLY=ON
  OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)

function(read_stamp result)
  file(REMOVE ${WORK}/build/agents/source_fingerprint.cpp)
  execute_process(COMMAND ${CMAKE_COMMAND} --build ${WORK}/build --target icebreaker_source_fingerprint
    OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
  file(READ ${WORK}/build/agents/source_fingerprint.cpp stamp)
  set(${result} "${stamp}" PARENT_SCOPE)
endfunction()

function(expect_stamp expected file)
  read_stamp(before)
  file(APPEND ${WORK}/source/${file} "int edited;\n")
  read_stamp(after)
  set(found changed)
  if("${before}" STREQUAL "${after}")
    set(found unchanged)
  endif()
  if(NOT found STREQUAL expected)
    message(SEND_ERROR "The stamp is ${found} by an edit of ${file}.")
  endif()
endfunction()

foreach(file agents/agent.hpp agents/prediction/timeline.cpp simulator/state.hpp simulator/step.cpp simulator/batch/rules.inl)
  expect_stamp(changed ${file})
endforeach()
expect_stamp(unchanged agents/scripted/fsm.cpp)
file(REMOVE_RECURSE ${WORK})

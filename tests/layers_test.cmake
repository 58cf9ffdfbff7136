# cmake -DSOURCE=... -DWORK=... -P: cmake/CheckLayers.cmake fails when it should.
function(expect_refusal file text message)
  file(REMOVE_RECURSE ${WORK})
  file(COPY ${SOURCE}/docs/architecture.md DESTINATION ${WORK}/docs)
  file(COPY ${SOURCE}/agents ${SOURCE}/harness ${SOURCE}/native ${SOURCE}/simulator DESTINATION ${WORK})
  file(APPEND ${WORK}/${file} "${text}\n")
  execute_process(COMMAND ${CMAKE_COMMAND} -DROOT=${WORK} -P ${SOURCE}/cmake/CheckLayers.cmake
    RESULT_VARIABLE status ERROR_VARIABLE errors)
  if(status EQUAL 0 OR NOT errors MATCHES "${message}")
    message(SEND_ERROR "'${text}' in ${file} gave: ${errors}")
  endif()
  file(REMOVE_RECURSE ${WORK})
endfunction()

expect_refusal(harness/game/referee/round.cpp "#include \"harness/runs/runner/game.hpp\"" "round.cpp.+runner")
expect_refusal(harness/game/jvm/jar_seat.hpp "#include \"harness/game/strict/watchdog.hpp\"" "jar_seat.hpp.+strict")
expect_refusal(simulator/step.cpp "#include \"agents/agent.hpp\"" "step.cpp.+agents")
expect_refusal(harness/extra/new.cpp "" "extra")

# Included, this defines icebreaker_record_commit(). The build runs it as a script too.
if(CMAKE_SCRIPT_MODE_FILE)
  set(COMMIT unknown)
  # A copy of the source may lie inside somebody else's repository, whose commit is not ours.
  if(EXISTS ${SOURCE}/.git)
    set(git git --no-optional-locks --git-dir=${SOURCE}/.git --work-tree=${SOURCE})
    execute_process(COMMAND ${git} rev-parse --verify HEAD RESULT_VARIABLE no_head OUTPUT_VARIABLE head ERROR_QUIET)
    execute_process(COMMAND ${git} status --porcelain --untracked-files=no
      RESULT_VARIABLE no_status OUTPUT_VARIABLE changes ERROR_QUIET)
    if(no_head EQUAL 0 AND no_status EQUAL 0)
      string(SUBSTRING ${head} 0 12 COMMIT)
      if(changes)
        string(APPEND COMMIT -dirty)
      endif()
    endif()
  endif()
  file(CONFIGURE OUTPUT ${OUTPUT} CONTENT "${COMMIT}\n")
  return()
endif()

# Each build of TARGET writes the checkout's commit to FOLDER/commit.txt, and so compiles nothing.
function(icebreaker_record_commit target folder)
  add_custom_target(${target}_commit
    COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DOUTPUT=${folder}/commit.txt -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    COMMENT "Reading the commit" VERBATIM)
  add_dependencies(${target} ${target}_commit)
endfunction()

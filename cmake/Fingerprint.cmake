# Included, this defines icebreaker_fingerprint(). The build runs it as a script too.
if(CMAKE_SCRIPT_MODE_FILE)
  set(hashes)
  foreach(file IN LISTS FILES)
    file(SHA256 ${file} hash)
    string(APPEND hashes ${hash})
  endforeach()
  string(SHA256 hash "${hashes}")
  string(SUBSTRING ${hash} 0 8 FINGERPRINT)
  configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
  return()
endif()

# Makes OUTPUT from TEMPLATE, with a hash of these files in place of @FINGERPRINT@, and makes it
# again when one of them changes.
function(icebreaker_fingerprint template output)
  list(JOIN ARGN $<SEMICOLON> files)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} "-DFILES=${files}" -DTEMPLATE=${template} -DOUTPUT=${output} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${template} ${ARGN} VERBATIM)
  # With a target of its own, it waits for no library.
  get_filename_component(name ${output} NAME_WE)
  add_custom_target(icebreaker_${name} DEPENDS ${output})
endfunction()

# The program finds its data in share/, beside itself.
set(SHARE ${PROJECT_BINARY_DIR}/share)

# Links, so that an edited page, character or profile needs no build.
function(share_resource source name)
  get_filename_component(folder ${SHARE}/${name} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${source} ${SHARE}/${name} SYMBOLIC)
endfunction()

if(NOT ICEBREAKER_LIBRARY_ONLY)
  share_resource(simulator/characters characters)
  share_resource(aiData aiData)
  share_resource(harness/report/pages pages)
  share_resource(harness/entry/submission submission)
  # What a submission zip holds as its source.
  foreach(part CMakeLists.txt CMakePresets.json README.md pyproject.toml run agents aiData cmake docs harness java native simulator tests)
    share_resource(${part} source/${part})
  endforeach()
endif()

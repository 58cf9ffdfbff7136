# The program finds its data in share/, beside itself.
set(SHARE ${PROJECT_BINARY_DIR}/share)
set(ICEBREAKER_SHARE ${SHARE})

# Links, so that an edited page, character or profile needs no build.
function(share_resource source name)
  get_filename_component(folder ${SHARE}/${name} DIRECTORY)
  file(MAKE_DIRECTORY ${folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${source} ${SHARE}/${name} SYMBOLIC)
endfunction()

set(SHARED_SOURCES simulator/characters aiData harness/runs/report/pages harness/jobs/entry/submission harness/sdk/template
  harness/game/pybots/host)
set(SHARED_NAMES characters aiData pages submission template python_host)
# What a submission zip holds as its source.
foreach(part CITATION.cff CMakeLists.txt CMakePresets.json README.md pyproject.toml run agents aiData cmake docs harness java
    native simulator tests)
  list(APPEND SHARED_SOURCES ${part})
  list(APPEND SHARED_NAMES source/${part})
endforeach()

if(NOT ICEBREAKER_LIBRARY_ONLY)
  foreach(source name IN ZIP_LISTS SHARED_SOURCES SHARED_NAMES)
    share_resource(${source} ${name})
  endforeach()
endif()

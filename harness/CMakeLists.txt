# Each folder is a target, icebreaker_FOLDER. docs/architecture.md has their layers.
add_compile_definitions(ICEBREAKER_VERSION="${PROJECT_VERSION}")

# icebreaker_add_folder(SOURCES file... [USES folder...] [LIBRARIES library...] [HOT])
function(icebreaker_add_folder)
  cmake_parse_arguments(PARSE_ARGV 0 folder HOT "" "SOURCES;USES;LIBRARIES")
  get_filename_component(name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
  set(target icebreaker_${name})
  add_library(${target} STATIC ${folder_SOURCES})
  icebreaker_compile_by_folder(${target})
  list(TRANSFORM folder_USES PREPEND icebreaker_)
  target_link_libraries(${target} PUBLIC ${folder_USES} PRIVATE ${folder_LIBRARIES})
  # Most of the harness is too cold to repay -O3's compile time.
  if(NOT folder_HOT)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

find_package(Threads REQUIRED)

# These go into the Python package, and the first three into a bot's own tests, so they link no other library.
foreach(folder support catalogue referee lineup sandbox jvm analysis characters gym python)
  add_subdirectory(${folder})
endforeach()
if(SKBUILD)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)

foreach(folder archive stats tables pyftg pybots strict games report bench entry ladder learning serve official play
    tuning sdk cli)
  add_subdirectory(${folder})
endforeach()

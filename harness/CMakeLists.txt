# docs/architecture.md has the folders' layers. Here they are gathered into a few libraries, by
# who needs them, and each library is compiled as one unit.
add_compile_definitions(ICEBREAKER_VERSION="${PROJECT_VERSION}")

# What starts, confines or watches a process.
set(only_on_linux "^game/(sandbox|jvm|pybots)/|/(crash|descriptor|process|process_seats|scratch_folder|signals)\\.cpp")

# icebreaker_add_library(NAME FOLDERS folder... [USES name...] [LIBRARIES library...] [EXCEPT file...] [HOT])
function(icebreaker_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library HOT "" "FOLDERS;USES;LIBRARIES;EXCEPT")
  list(TRANSFORM library_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${library_FOLDERS})
  list(REMOVE_ITEM sources ${library_EXCEPT} "")
  # On Windows, NAME_windows.cpp takes the place of NAME.cpp.
  set(for_windows ${sources})
  list(FILTER for_windows INCLUDE REGEX "_windows\\.cpp$")
  if(WIN32)
    list(TRANSFORM for_windows REPLACE _windows "" OUTPUT_VARIABLE replaced)
    list(REMOVE_ITEM sources ${replaced} "")
    list(FILTER sources EXCLUDE REGEX ${only_on_linux})
    set_source_files_properties(${for_windows} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  else()
    list(REMOVE_ITEM sources ${for_windows} "")
  endif()
  add_library(icebreaker_${name} STATIC ${sources})
  icebreaker_compile_together(icebreaker_${name})
  list(TRANSFORM library_USES PREPEND icebreaker_)
  target_link_libraries(icebreaker_${name} PUBLIC ${library_USES} PRIVATE ${library_LIBRARIES})
  if(NOT library_HOT)
    icebreaker_compile_quickly(icebreaker_${name})
  endif()
endfunction()

find_package(Threads REQUIRED)

# These go into the Python package, and the first into a bot's own tests, so they link no other library.
set(needs_zip lineup/entrants/installation_version.cpp)
icebreaker_add_library(referee HOT FOLDERS base/support lineup/catalogue game/screen game/sound game/referee game/analysis
  USES native LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(game/screen/kernels.cpp game/screen/png.cpp game/sound/audio_data.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS HWY_IS_DEBUG_BUILD=0)
# Otherwise each complex product is checked for infinities.
set(quick_complex_products $<$<CXX_COMPILER_ID:GNU>:-fcx-limited-range>)
set_source_files_properties(game/sound/audio_data.cpp PROPERTIES COMPILE_OPTIONS ${quick_complex_products})
icebreaker_add_library(seats FOLDERS lineup/entrants game/pyftg game/pyseats game/sandbox game/jvm game/pybots
  game/seats EXCEPT ${needs_zip} USES referee)
icebreaker_add_library(characters FOLDERS jobs/characters USES referee)
set(for_pages runs/runner/notes.cpp runs/runner/replay_names.cpp)
icebreaker_add_library(pages FOLDERS runs/report USES referee)
target_sources(icebreaker_pages PRIVATE ${for_pages})
icebreaker_add_library(gym HOT FOLDERS jobs/gym USES seats)
add_subdirectory(python)
if(WIN32)
  set(widening _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_) # utf8_paths_windows.cpp says why.
  set_source_files_properties(base/support/utf8_paths_windows.cpp PROPERTIES
    COMPILE_DEFINITIONS ICEBREAKER_WIDENING="__wrap_${widening}")
  target_link_options(icebreaker_referee INTERFACE -Wl,--wrap=${widening})
  return()
endif()
add_subdirectory(game/sandbox/programs)

# With those, this is all that a ladder needs.
icebreaker_add_library(ladder
  FOLDERS base/archive base/stats base/tables lineup/submissions game/strict runs/runner
    jobs/ladder jobs/media
  EXCEPT ${for_pages} USES pages seats LIBRARIES ${MINIZIP_LIBRARY} ${Z_LIBRARY} ${SECCOMP_LIBRARY} rt)
target_link_libraries(icebreaker_ladder PUBLIC icebreaker_fmt)

file(GLOB_RECURSE deciding_code CONFIGURE_DEPENDS ../simulator/*.[chi][pn][pl] ../simulator/characters/*
  ../agents/*.[chi][pn][pl] ../java/host/*.java game/*.[ch]pp game/*.py)
list(FILTER deciding_code EXCLUDE REGEX /game/analysis/)
icebreaker_fingerprint(${CMAKE_CURRENT_SOURCE_DIR}/runs/runner/code_fingerprint.cpp.in code_fingerprint.cpp ${deciding_code})
target_sources(icebreaker_ladder PRIVATE code_fingerprint.cpp ${needs_zip})
add_dependencies(icebreaker_ladder icebreaker_code_fingerprint)
# Compiled apart, so that a new fingerprint, or finding MPI later, rebuilds one small file.
set_source_files_properties(code_fingerprint.cpp runs/runner/messages.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(ICEBREAKER_HAS_MPI)
  target_link_libraries(icebreaker_ladder PRIVATE MPI::MPI_CXX)
  set_source_files_properties(runs/runner/messages.cpp PROPERTIES COMPILE_DEFINITIONS ICEBREAKER_HAS_MPI)
endif()

icebreaker_add_library(entry FOLDERS jobs/entry jobs/hearing jobs/official USES ladder)
icebreaker_add_library(servers FOLDERS jobs/serve jobs/serve/sockets jobs/play USES characters ladder)
# Beast takes long to compile, and seldom changes.
set_source_files_properties(jobs/play/page_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
icebreaker_add_library(learning FOLDERS jobs/learning jobs/learning/arithmetic jobs/exploit jobs/teaching jobs/tuning
  jobs/bench USES gym ladder LIBRARIES ${CMAKE_DL_LIBS})
set_source_files_properties(jobs/learning/glod.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
set(hot_learning arithmetic/backpropagation arithmetic/fixed_point arithmetic/layer_matrices gradient_descent
  orthogonaliser ppo_learner team training_games)
list(TRANSFORM hot_learning REPLACE ".+" "jobs/learning/\\0.cpp")
set_source_files_properties(${hot_learning} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
# Highway's assertions need its library, of which we use only the headers.
set_source_files_properties(jobs/learning/arithmetic/fixed_point.cpp PROPERTIES COMPILE_DEFINITIONS HWY_IS_DEBUG_BUILD=0)
# Measured: GCC would reorder a product's sums until they spill.
set_property(SOURCE jobs/learning/arithmetic/fixed_point.cpp APPEND PROPERTY COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc;-fno-tree-ter>")
add_subdirectory(jobs/learning/torch)

icebreaker_add_library(sdk FOLDERS sdk USES referee)
add_library(Icebreaker::testing ALIAS icebreaker_sdk)
target_include_directories(icebreaker_sdk INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/sdk>)
target_compile_definitions(icebreaker_sdk PRIVATE ICEBREAKER_SHARE=nullptr)

add_subdirectory(cli)

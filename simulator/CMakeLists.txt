file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
add_library(icebreaker_simulator STATIC ${sources})
icebreaker_compile_together(icebreaker_simulator)
# The step is inlined best in a unit of its own.
set_source_files_properties(batch/kernel.cpp packed/kernel.cpp step.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(icebreaker_simulator PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include> $<INSTALL_INTERFACE:include/icebreaker>)
target_compile_features(icebreaker_simulator INTERFACE cxx_std_20)
target_compile_options(icebreaker_simulator INTERFACE -ffp-contract=off)

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT ICEBREAKER_SANITIZE)
  # Measured: -O3 only adds spills, as does moving work out of a loop that has no register to spare.
  # Constants are cheaper to load than to broadcast. The scheduler interleaves the two fighters' chains.
  set(kernel_options -O2 -fno-tree-sink -fno-tree-loop-im -fno-move-loop-invariants -fno-tree-reassoc
    -fschedule-insns -fsched-pressure -mtune-ctrl=^inter_unit_moves_to_vec)
  set_source_files_properties(batch/kernel.cpp packed/kernel.cpp PROPERTIES COMPILE_OPTIONS "$<$<CONFIG:Release>:${kernel_options}>")
endif()

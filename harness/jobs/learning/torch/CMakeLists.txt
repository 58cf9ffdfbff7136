if(SKBUILD)
  return()
endif()

# libtorch's own CMake files ask for far more than its CPU library needs.
if(ICEBREAKER_TORCH)
  find_path(TORCH_HEADERS torch/csrc/api/include/torch/types.h)
  find_library(TORCH_LIBRARY torch_cpu)
  find_library(C10_LIBRARY c10)
  find_library(GLOG_LIBRARY glog)
endif()
if(ICEBREAKER_TORCH AND TORCH_HEADERS AND TORCH_LIBRARY)
  add_library(icebreaker_torch MODULE module.cpp)
  target_include_directories(icebreaker_torch PRIVATE ${PROJECT_SOURCE_DIR})
  target_include_directories(icebreaker_torch SYSTEM PRIVATE ${TORCH_HEADERS} ${TORCH_HEADERS}/torch/csrc/api/include)
  target_link_libraries(icebreaker_torch PRIVATE ${TORCH_LIBRARY} ${C10_LIBRARY} $<$<BOOL:${GLOG_LIBRARY}>:${GLOG_LIBRARY}>)
  target_compile_options(icebreaker_torch PRIVATE $<$<CONFIG:Release>:-O0>) # The work is in libtorch.
  set_target_properties(icebreaker_torch PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${SHARE})
endif()

icebreaker_add_folder(
  SOURCES testing.cpp
  USES analysis)
add_library(Icebreaker::testing ALIAS icebreaker_sdk)
target_include_directories(icebreaker_sdk INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
target_compile_definitions(icebreaker_sdk PRIVATE ICEBREAKER_SHARE=nullptr)

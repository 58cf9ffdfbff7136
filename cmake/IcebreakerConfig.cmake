# This folder is share/cmake, in a build and in an installation alike.
get_filename_component(ICEBREAKER_SHARE ${CMAKE_CURRENT_LIST_DIR}/.. ABSOLUTE)

include(CMakeFindDependencyMacro)
find_dependency(Boost)
find_dependency(Threads)
include(${CMAKE_CURRENT_LIST_DIR}/IcebreakerTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Bots.cmake)
set_property(TARGET Icebreaker::agents APPEND PROPERTY INTERFACE_LINK_LIBRARIES Boost::headers)

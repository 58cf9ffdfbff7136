add_library(icebreaker_environments STATIC environments.cpp episode.cpp picture.cpp)
target_link_libraries(icebreaker_environments PUBLIC icebreaker_lineup)

add_library(icebreaker_gym MODULE c_interface.cpp)
target_link_libraries(icebreaker_gym PRIVATE icebreaker_environments)
# With its own libstdc++, it loads into any Python, whatever that brings along.
target_link_options(icebreaker_gym PRIVATE -Wl,--gc-sections -static-libstdc++ -static-libgcc
  -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

if(SKBUILD)
  install(TARGETS icebreaker_gym DESTINATION icebreaker_gym)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/simulator/characters ${PROJECT_SOURCE_DIR}/aiData
    DESTINATION icebreaker_gym/share)
endif()

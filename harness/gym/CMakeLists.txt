icebreaker_add_folder(HOT
  SOURCES environments.cpp episode.cpp picture.cpp thread_pool.cpp
  USES referee
  LIBRARIES Threads::Threads)

add_library(icebreaker_gym_module MODULE c_interface.cpp)
set_target_properties(icebreaker_gym_module PROPERTIES OUTPUT_NAME icebreaker_gym)
target_link_libraries(icebreaker_gym_module PRIVATE icebreaker_gym)
# With its own libstdc++, it loads into any Python, whatever that brings along.
target_link_options(icebreaker_gym_module PRIVATE -Wl,--gc-sections -static-libstdc++ -static-libgcc
  -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

if(SKBUILD)
  install(TARGETS icebreaker_gym_module DESTINATION icebreaker_gym)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/simulator/characters ${PROJECT_SOURCE_DIR}/aiData
    DESTINATION icebreaker_gym/share)
  return()
endif()

# The package as pip would install it, for PYTHONPATH=build/python.
set(package ${PROJECT_BINARY_DIR}/python/icebreaker_gym)
set_target_properties(icebreaker_gym_module PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
file(MAKE_DIRECTORY ${package})
file(CREATE_LINK ${SHARE} ${package}/share SYMBOLIC)
foreach(module __init__ _env _export _native)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/icebreaker_gym/${module}.py ${package}/${module}.py SYMBOLIC)
endforeach()

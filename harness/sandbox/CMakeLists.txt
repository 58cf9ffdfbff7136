icebreaker_add_folder(
  SOURCES bot_output.cpp bot_process.cpp bubblewrap.cpp private_folder.cpp process_tree.cpp sandbox.cpp
  USES lineup referee)

# These two run inside a bot's sandbox, and beside whatever libraries the bot brings.
add_executable(icebreaker_supervisor programs/supervisor.cpp process_tree.cpp)
set_target_properties(icebreaker_supervisor PROPERTIES OUTPUT_NAME supervisor RUNTIME_OUTPUT_DIRECTORY ${SHARE}/sandbox)
add_library(icebreaker_file_log MODULE programs/file_log.cpp)
set_target_properties(icebreaker_file_log PROPERTIES OUTPUT_NAME file_log LIBRARY_OUTPUT_DIRECTORY ${SHARE}/sandbox)
target_link_libraries(icebreaker_file_log PRIVATE ${CMAKE_DL_LIBS})
foreach(target icebreaker_supervisor icebreaker_file_log)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -fno-sanitize=all)
  target_link_options(${target} PRIVATE -fno-sanitize=all -s -static-libstdc++ -static-libgcc -Wl,--as-needed -Wl,--gc-sections)
  set_target_properties(${target} PROPERTIES SKIP_BUILD_RPATH ON)
  add_dependencies(icebreaker_sandbox ${target})
endforeach()

# What pip builds and installs, beside the Python files that pyproject.toml names.
option(ICEBREAKER_PORTABLE_WHEEL "The wheel is for other machines, as ./run wheel makes it" OFF)

add_custom_target(icebreaker_wheel)
add_dependencies(icebreaker_wheel icebreaker_python_stub)
install(TARGETS icebreaker_python DESTINATION icebreaker)
set(package ${PROJECT_BINARY_DIR}/python/icebreaker)
install(FILES ${package}/_core.pyi ${package}/commit.txt DESTINATION icebreaker)
install(FILES harness/python/_icebreaker_command.py DESTINATION .)
install(DIRECTORY harness/game/pybots/host/icebreaker_host/ DESTINATION icebreaker/_host PATTERN __pycache__ EXCLUDE)
set(notice_folders icebreaker/share ${SKBUILD_METADATA_DIR}/licenses)

if(WIN32)
  install(DIRECTORY simulator/characters aiData harness/runs/report/pages DESTINATION icebreaker/share)
  icebreaker_install_notices(FOLDERS ${notice_folders} PARTS harness python)
  return()
endif()

add_dependencies(icebreaker_wheel icebreaker)
target_link_options(icebreaker PRIVATE -static-libstdc++ -static-libgcc -Wl,--gc-sections -Wl,--as-needed)
set_target_properties(icebreaker PROPERTIES SKIP_BUILD_RPATH ON)
icebreaker_install_program(icebreaker)

set(notices harness program python zip)
if(ICEBREAKER_PORTABLE_WHEEL)
  target_compile_options(icebreaker_ladder PRIVATE -include ${PROJECT_SOURCE_DIR}/cmake/old_glibc.hpp)
  list(APPEND notices libseccomp) # auditwheel copies it in.
  if(TARGET portable-windows)
    add_dependencies(icebreaker_wheel portable-windows) # So that `package` makes a whole entry.
  endif()
  # conda's compiler writes its own folder into what it links.
  foreach(file $<TARGET_FILE_NAME:icebreaker_python> icebreaker share/libicebreaker.so share/sandbox/supervisor
      share/sandbox/libfile_log.so share/sandbox/libaudio.so)
    install(CODE "file(RPATH_REMOVE FILE \"\${CMAKE_INSTALL_PREFIX}/icebreaker/${file}\")")
  endforeach()
endif()
icebreaker_install_notices(FOLDERS ${notice_folders} PARTS ${notices})

# pip gives its own Python. Otherwise it is the one that ./run test installs, if that is there.
if(SKBUILD)
  set(needed REQUIRED)
else()
  find_program(Python_EXECUTABLE python NO_DEFAULT_PATH PATHS ${ICEBREAKER_TOOLS}/python/bin)
  if(NOT Python_EXECUTABLE OR ICEBREAKER_SANITIZE)
    return()
  endif()
endif()
find_package(Python 3.10 ${needed} COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
  OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
find_package(nanobind 2.12 CONFIG ${needed} QUIET)
if(NOT nanobind_FOUND)
  return()
endif()

file(GLOB bindings CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
nanobind_add_module(icebreaker_python STABLE_ABI NB_SUPPRESS_WARNINGS ${bindings})
icebreaker_compile_together(icebreaker_python)
get_target_property(nanobind_library icebreaker_python LINK_LIBRARIES)
target_compile_options(${nanobind_library} PRIVATE -w)
set_target_properties(${nanobind_library} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)

target_link_libraries(icebreaker_python PRIVATE icebreaker_characters icebreaker_gym icebreaker_pages)
# With its own libstdc++, it loads into any Python, whatever that brings along.
target_link_options(icebreaker_python PRIVATE -Wl,--gc-sections -Wl,--as-needed -static-libstdc++ -static-libgcc
  -Wl,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set(package ${PROJECT_BINARY_DIR}/python/icebreaker)
set_target_properties(icebreaker_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY ${package} SKIP_BUILD_RPATH ON)
if(NOT ICEBREAKER_CHECK_SINGLY)
  nanobind_add_stub(icebreaker_python_stub MODULE _core OUTPUT ${package}/_core.pyi PYTHON_PATH ${package}
    PATTERN_FILE ${CMAKE_CURRENT_SOURCE_DIR}/stub_patterns.txt INCLUDE_PRIVATE DEPENDS icebreaker_python)
endif()
icebreaker_record_commit(icebreaker_python ${package})
if(TARGET icebreaker_java)
  add_dependencies(icebreaker_python icebreaker_java)
endif()
if(SKBUILD)
  return()
endif()

# The package as pip would install it, for PYTHONPATH=build/python.
file(MAKE_DIRECTORY ${package})
file(CREATE_LINK ${SHARE} ${package}/share SYMBOLIC)
file(CREATE_LINK ${PROJECT_BINARY_DIR}/icebreaker ${package}/icebreaker SYMBOLIC)
# It calls a bot in its own process as the host of a ladder does.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/harness/game/pybots/host/icebreaker_host ${package}/_host SYMBOLIC)
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.py icebreaker/*.py icebreaker/py.typed)
foreach(module IN LISTS modules)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${module} ${PROJECT_BINARY_DIR}/python/${module} SYMBOLIC)
endforeach()

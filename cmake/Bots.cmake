# For bots: ours, and those that find_package(Icebreaker). ICEBREAKER_SHARE is the program's share/.

# Where ./run installs what is not Debian's.
if(DEFINED ENV{ICEBREAKER_TOOLS})
  set(ICEBREAKER_TOOLS $ENV{ICEBREAKER_TOOLS})
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(ICEBREAKER_TOOLS $ENV{XDG_CACHE_HOME}/icebreaker)
else()
  set(ICEBREAKER_TOOLS $ENV{HOME}/.cache/icebreaker)
endif()

# A library for a jar: self-contained, with nothing exported but the entry points.
function(icebreaker_add_jar_library target folder)
  add_library(${target} MODULE ${ARGN} $<TARGET_OBJECTS:Icebreaker::c_interface> $<TARGET_OBJECTS:Icebreaker::jni>)
  target_link_libraries(${target} PRIVATE Icebreaker::native)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME icebreaker LIBRARY_OUTPUT_DIRECTORY ${folder} SKIP_BUILD_RPATH ON)
  target_link_options(${target} PRIVATE -s -Wl,--gc-sections)
  if(WIN32)
    set_target_properties(${target} PROPERTIES PREFIX "")
    target_link_options(${target} PRIVATE -static -Wl,--no-insert-timestamp)
  else()
    target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc
      -Xlinker --version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/jar_exports.map)
  endif()
  # If the code has changed, the portable libraries are stale, and must not be packaged.
  add_custom_command(TARGET ${target} POST_BUILD COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}/portable VERBATIM)
endfunction()

# The targets PREFIX-linux and PREFIX-windows build a jar's library again, for the organisers'
# machines, into FOLDER/portable. Each exists if its compiler does, and neither is part of `all`.
# They ignore CXXFLAGS, where -march=native would tie them to this machine.
# Further arguments are a bot's sources.
function(icebreaker_add_portable_libraries prefix library folder source)
  icebreaker_find_headers()
  # conda-forge's GCC, which links against glibc 2.17.
  find_program(PORTABLE_linux_CXX x86_64-conda-linux-gnu-g++ HINTS ${ICEBREAKER_TOOLS}/portable/bin)
  find_program(PORTABLE_windows_CXX x86_64-w64-mingw32-g++-posix)
  set(linux_file libicebreaker.so)
  set(windows_file icebreaker.dll)
  set(windows_options -DCMAKE_SYSTEM_NAME=Windows)
  cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
  if("$ENV{CMAKE_BUILD_PARALLEL_LEVEL}")
    set(cores $ENV{CMAKE_BUILD_PARALLEL_LEVEL})
  endif()
  list(JOIN ARGN $<SEMICOLON> bot_sources)
  foreach(system linux windows)
    if(NOT PORTABLE_${system}_CXX OR NOT JNI_HEADERS)
      continue()
    endif()
    set(build ${CMAKE_CURRENT_BINARY_DIR}/${prefix}-${system})
    add_custom_target(${prefix}-${system}
      COMMAND ${CMAKE_COMMAND} -S ${source} -B ${build} -G ${CMAKE_GENERATOR} --log-level=WARNING
        -DCMAKE_CXX_COMPILER=${PORTABLE_${system}_CXX} -DCMAKE_CXX_FLAGS= -DICEBREAKER_LIBRARY_ONLY=ON -DJNI_HEADERS=${JNI_HEADERS}
        -Dboost_HEADERS=${boost_HEADERS} -Dhwy_HEADERS=${hwy_HEADERS} -Dnlohmann_HEADERS=${nlohmann_HEADERS}
        "-DICEBREAKER_BOT_SOURCES=${bot_sources}" ${${system}_options}
      COMMAND ${CMAKE_COMMAND} --build ${build} --parallel ${cores}
      COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}/portable
      COMMAND ${CMAKE_COMMAND} -E copy_if_different ${build}/share/${${system}_file} ${folder}/portable/
      DEPENDS ${library}
      USES_TERMINAL VERBATIM)
  endforeach()
endfunction()

# What the jar's library is compiled with: three header-only libraries, and a JDK's jni.h.
macro(icebreaker_find_headers)
  find_path(boost_HEADERS boost/tokenizer.hpp)
  find_path(hwy_HEADERS hwy/highway.h)
  find_path(nlohmann_HEADERS nlohmann/json.hpp)
  if(NOT ICEBREAKER_LIBRARY_ONLY)
    find_package(Java QUIET COMPONENTS Development)
    if(Java_FOUND)
      file(REAL_PATH ${Java_JAVAC_EXECUTABLE} javac)
      get_filename_component(jdk ${javac}/../.. ABSOLUTE)
      find_path(JNI_HEADERS jni.h HINTS ${jdk}/include)
    endif()
  endif()
endmacro()

# The project's own files that match these patterns, relative to its folder.
function(_icebreaker_project_files result)
  file(GLOB_RECURSE files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
  file(RELATIVE_PATH build ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_BINARY_DIR})
  set(own)
  foreach(file IN LISTS files)
    string(FIND ${file} "${build}/" in_build)
    if(NOT in_build EQUAL 0 AND NOT file MATCHES "(^|/)(CMakeFiles|third_party|[^/]*\\.files)/")
      list(APPEND own ${file})
    endif()
  endforeach()
  set(${result} ${own} PARENT_SCOPE)
endfunction()

# Links to the project's code, which a submission must include.
function(_icebreaker_link_sources folder)
  file(REMOVE_RECURSE ${folder})
  _icebreaker_project_files(files *.cpp *.cc *.c *.hpp *.h *.inl CMakeLists.txt README.md)
  foreach(file IN LISTS files)
    get_filename_component(parent ${folder}/${file} DIRECTORY)
    file(MAKE_DIRECTORY ${parent})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${folder}/${file} SYMBOLIC)
  endforeach()
endfunction()

# Keeps a copy of what a bot was built from, so that the program can tell when it is out of date.
function(_icebreaker_record_sources name)
  _icebreaker_project_files(headers *.hpp *.h *.inl)
  set(files)
  set(lines)
  foreach(file IN LISTS ARGN headers)
    get_filename_component(file ${file} ABSOLUTE)
    file(RELATIVE_PATH line ${CMAKE_CURRENT_BINARY_DIR} ${file})
    if(EXISTS ${file})
      list(APPEND files ${file})
      string(APPEND lines "${line}\n")
    endif()
  endforeach()
  # Configuring again when one changes keeps the list true after a header is deleted.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/${name}.sources "${lines}")
  set_target_properties(${name}_bot PROPERTIES LINK_DEPENDS "${files}")
  add_custom_command(TARGET ${name}_bot POST_BUILD COMMAND ${CMAKE_COMMAND} -E cat ${files} > ${name}.built-from VERBATIM)
endfunction()

# icebreaker_add_bot(NAME SOURCE...) builds NAME.bot for the program, and in NAME.files/ what
# `package` needs. NAME_code is the target that compiles the sources.
function(icebreaker_add_bot name)
  add_library(${name}_code OBJECT ${ARGN})
  target_link_libraries(${name}_code PUBLIC Icebreaker::agents)
  set_target_properties(${name}_code PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

  add_library(${name}_bot MODULE)
  target_link_libraries(${name}_bot PRIVATE ${name}_code)
  set_target_properties(${name}_bot PROPERTIES OUTPUT_NAME ${name} PREFIX "" SUFFIX .bot)
  _icebreaker_record_sources(${name} ${ARGN})

  if(TARGET Icebreaker::jni)
    set(files ${CMAKE_CURRENT_BINARY_DIR}/${name}.files)
    icebreaker_add_jar_library(${name}_jar ${files})
    target_link_libraries(${name}_jar PRIVATE ${name}_code)
    add_dependencies(${name}_bot ${name}_jar)
    _icebreaker_link_sources(${files}/source)

    set(sources)
    foreach(source IN LISTS ARGN)
      get_filename_component(source ${source} ABSOLUTE)
      list(APPEND sources ${source})
    endforeach()
    icebreaker_add_portable_libraries(${name}-portable ${name}_jar ${files} ${ICEBREAKER_SHARE}/source ${sources})
    if(NOT TARGET portable)
      add_custom_target(portable)
    endif()
    foreach(system linux windows)
      if(TARGET ${name}-portable-${system})
        add_dependencies(portable ${name}-portable-${system})
      endif()
    endforeach()
  endif()
endfunction()

# icebreaker_add_bot_test(NAME SOURCE...) is a CTest test with that bot and <icebreaker/testing.hpp>.
function(icebreaker_add_bot_test name first_source)
  get_filename_component(test ${first_source} NAME_WE)
  add_executable(${name}_${test} ${first_source} ${ARGN})
  target_link_libraries(${name}_${test} PRIVATE ${name}_code Icebreaker::testing)
  target_compile_definitions(${name}_${test} PRIVATE ICEBREAKER_SHARE="${ICEBREAKER_SHARE}")
  add_test(NAME ${name}.${test} COMMAND ${name}_${test})
endfunction()

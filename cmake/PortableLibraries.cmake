# The targets portable-linux and portable-windows build the jar's library again, for the
# organisers' machines. They are not part of `all`. Packaging takes whichever are in share/portable.
if(NOT JNI_HEADERS)
  return()
endif()

function(add_portable_library name compiler file)
  set(folder ${PROJECT_BINARY_DIR}/${name})
  add_custom_target(${name}
    COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${folder} -G ${CMAKE_GENERATOR} --log-level=WARNING
      -DCMAKE_CXX_COMPILER=${compiler} -DICEBREAKER_LIBRARY_ONLY=ON -DJNI_HEADERS=${JNI_HEADERS}
      ${HEADER_LOCATIONS} ${ARGN}
    COMMAND ${CMAKE_COMMAND} --build ${folder}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${SHARE}/portable
    COMMAND ${CMAKE_COMMAND} -E copy_if_different ${folder}/share/${file} ${SHARE}/portable/
    DEPENDS icebreaker_library
    USES_TERMINAL VERBATIM)
endfunction()

# conda-forge's GCC, which links against glibc 2.17.
find_program(PORTABLE_LINUX_CXX x86_64-conda-linux-gnu-g++ HINTS $ENV{ICEBREAKER_TOOLS}/portable/bin)
if(PORTABLE_LINUX_CXX)
  add_portable_library(portable-linux ${PORTABLE_LINUX_CXX} libicebreaker.so)
endif()

find_program(PORTABLE_WINDOWS_CXX x86_64-w64-mingw32-g++-posix)
if(PORTABLE_WINDOWS_CXX)
  add_portable_library(portable-windows ${PORTABLE_WINDOWS_CXX} icebreaker.dll -DCMAKE_SYSTEM_NAME=Windows)
endif()

# FindPython cannot ask a Python for another system about itself. This tells nanobind what it would
# have found, from the folder of conda's Python for Windows.
set(ICEBREAKER_WINDOWS_PYTHON "" CACHE PATH "The folder with python.exe, of the same version as the building Python")
if(NOT CMAKE_CROSSCOMPILING OR NOT EXISTS "${ICEBREAKER_WINDOWS_PYTHON}/python.exe")
  message(FATAL_ERROR "The wheel for Windows is built on Linux or in WSL, by './run wheel windows'.")
endif()
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
set(Python_INCLUDE_DIRS ${ICEBREAKER_WINDOWS_PYTHON}/include)
set(SKBUILD_SOABI cp3${Python_VERSION_MINOR}-win_amd64)
set(SKBUILD_SOSABI "")
set(NB_SUFFIX .${SKBUILD_SOABI}.pyd)

set(windows_python ${PROJECT_BINARY_DIR}/windows-python)
file(CONFIGURE OUTPUT ${windows_python} CONTENT [[#!/bin/sh
exec wine "@ICEBREAKER_WINDOWS_PYTHON@/python.exe" -X utf8 "$@"
]] @ONLY)
file(CHMOD ${windows_python} PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

set(targets Module SABIModule)
set(libraries python3${Python_VERSION_MINOR} python3)
foreach(target library IN ZIP_LISTS targets libraries)
  add_library(Python::${target} INTERFACE IMPORTED)
  target_link_libraries(Python::${target} INTERFACE ${ICEBREAKER_WINDOWS_PYTHON}/libs/${library}.lib)
  target_include_directories(Python::${target} INTERFACE ${Python_INCLUDE_DIRS})
endforeach()
add_compile_definitions(MS_WIN64) # pyconfig.h defines it only for Microsoft's compiler.

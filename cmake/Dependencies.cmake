# The libraries that we build on. All that are missing are named at once, as Debian's packages.

# Their headers are linked into a folder of their own, so that a cross compiler, or the wheel's, sees
# them without the rest of this machine's headers.
set(header_folder ${PROJECT_BINARY_DIR}/third_party)
file(MAKE_DIRECTORY ${header_folder})
include_directories(SYSTEM ${header_folder})
set(missing_packages)
# The wheel's compiler does not know Debian's name for this folder.
set(multiarch ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu)

# Links each header's top folder, or the header itself if it is in none.
function(need_headers package)
  foreach(header IN LISTS ARGN)
    string(REGEX REPLACE "/.*" "" name ${header})
    find_path(${name}_HEADERS ${header} PATH_SUFFIXES eigen3 ${multiarch})
    if(${name}_HEADERS)
      file(CREATE_LINK ${${name}_HEADERS}/${name} ${header_folder}/${name} SYMBOLIC)
    else()
      set(missing_packages ${missing_packages} ${package} PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Sets VARIABLE to the first of these libraries that is there.
function(need_library package variable)
  find_library(${variable} NAMES ${ARGN} PATH_SUFFIXES ${multiarch})
  if(NOT ${variable})
    set(missing_packages ${missing_packages} ${package} PARENT_SCOPE)
  endif()
endfunction()

# Everything but packaging and jars works without a JDK.
icebreaker_find_headers()
need_headers(libboost-dev boost/tokenizer.hpp)
need_headers(libhwy-dev hwy/highway.h)
need_headers(nlohmann-json3-dev nlohmann/json.hpp)

if(NOT ICEBREAKER_LIBRARY_ONLY)
  need_headers(libkissfft-dev kissfft/kissfft.hh)
  need_headers(libprotozero-dev protozero/pbf_writer.hpp)
  need_headers(libsndfile1-dev sndfile.h) # The library itself is loaded when a sound is first read.
  need_headers(libstb-dev stb/stb_image.h)
  need_headers(libxxhash-dev xxhash.h)
endif()

# Only the program has these, and Windows has no program.
if(NOT ICEBREAKER_LIBRARY_ONLY AND NOT WIN32)
  need_headers(libcli11-dev CLI/CLI.hpp)
  need_headers(libeigen3-dev Eigen/Core)
  need_headers(libfmt-dev fmt/core.h)
  need_headers(libminizip-dev minizip/unzip.h)
  need_headers(libseccomp-dev seccomp.h seccomp-syscalls.h)
  need_headers(zlib1g-dev zlib.h zconf.h)
  # Never static: the LGPL lets its users replace it.
  need_library(libseccomp-dev SECCOMP_LIBRARY seccomp)
  add_library(icebreaker_fmt INTERFACE)
  if(SKBUILD)
    need_library(libminizip-dev MINIZIP_LIBRARY libminizip.a minizip)
    need_library(zlib1g-dev Z_LIBRARY libz.a z)
    target_compile_definitions(icebreaker_fmt INTERFACE FMT_HEADER_ONLY)
  else()
    need_library(libminizip-dev MINIZIP_LIBRARY minizip)
    need_library(zlib1g-dev Z_LIBRARY z)
    need_library(libfmt-dev FMT_LIBRARY fmt)
    target_link_libraries(icebreaker_fmt INTERFACE ${FMT_LIBRARY})
  endif()
  if(SKBUILD)
    find_package(Python 3.10 COMPONENTS Interpreter Development.Module)
    if(NOT Python_FOUND)
      list(APPEND missing_packages python3-dev)
    endif()
  endif()
endif()

if(missing_packages)
  list(REMOVE_DUPLICATES missing_packages)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "Icebreaker needs libraries that are not here. On Debian or Ubuntu, run:\n"
    "  sudo apt-get install ${missing_packages}\n")
endif()

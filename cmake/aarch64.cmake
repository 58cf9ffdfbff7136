# Cross-compiles for 64-bit ARM Linux, against the Debian packages that .ci/arm unpacks.
# A build on an ARM machine needs none of this.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)

list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_SYSROOT)
if(NOT IS_DIRECTORY "${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu")
  message(FATAL_ERROR "Set CMAKE_SYSROOT to a folder of unpacked arm64 packages, such as .ci/arm makes.")
endif()
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
# Headers may also be this machine's, since a JDK's jni.h is the same for both processors.
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE BOTH)

# This machine's MPI and Python cannot load ARM code.
set(ICEBREAKER_MPI OFF CACHE BOOL "")
set(Python_EXECUTABLE OFF CACHE FILEPATH "")

set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu neoverse-n1 -L ${CMAKE_SYSROOT})

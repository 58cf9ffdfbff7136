# Cross-compiles for Windows on x86-64, as `./run wheel windows` does.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
# The libraries that we use there are only headers, so this machine's will do.
list(APPEND CMAKE_SYSTEM_INCLUDE_PATH /usr/local/include /usr/include)

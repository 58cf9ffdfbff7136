# What every target shares.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffunction-sections)
# A fused multiply-add rounds differently, and a seed must give the same game on every machine.
add_compile_options(-ffp-contract=off)
# Nothing here reads errno or floating-point flags after arithmetic. Without them, loops vectorise.
add_compile_options(-fno-math-errno -fno-trapping-math)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  # For a few hundred bytes, the C library is several times faster than GCC's own `rep` loops.
  add_compile_options(-mstringop-strategy=libcall)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # Pages of notes that GCC 9 passed a pair of doubles differently.
  add_compile_options(-Wno-psabi)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # A false alarm on std::string.
  add_compile_options(-Wno-restrict)
endif()
if(ICEBREAKER_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()
if(ICEBREAKER_CHECK_SINGLY)
  add_compile_options(-fsyntax-only)
  set_property(GLOBAL PROPERTY RULE_LAUNCH_LINK true) # There are no objects to link.
endif()
if(MINGW)
  # Its GCC does not align the stack for spills of 32-byte vectors.
  add_compile_options(-Wa,-muse-unaligned-vector-move)
endif()
if(ICEBREAKER_SANITIZE)
  add_compile_options(-fsanitize=${ICEBREAKER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${ICEBREAKER_SANITIZE})
  add_compile_definitions(ICEBREAKER_SANITIZED _GLIBCXX_ASSERTIONS)
endif()

# Compiles a target as one unit. Most of a unit's time goes on templates that the others need too, so
# this is several times quicker. Private names must differ between a target's files.
function(icebreaker_compile_together target)
  if(NOT ICEBREAKER_CHECK_SINGLY)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
endfunction()

# For code that is too cold to repay an optimiser's time.
function(icebreaker_compile_quickly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

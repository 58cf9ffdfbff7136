// A Linux library's place in a jar, which goes by the processor that it was built for.
#pragma once

#include <string_view>

#include "harness/base/support/files.hpp"

namespace icebreaker {

struct JarLibrary {
  std::string_view processor;  // As people name it.
  std::string_view entry;      // Where Native.java looks for it.

  bool operator==(const JarLibrary&) const = default;
};

inline constexpr JarLibrary x86_library{"x86-64", "icebreaker/libicebreaker.so"};
inline constexpr JarLibrary arm_library{"64-bit ARM", "icebreaker/aarch64/libicebreaker.so"};

// By the file's ELF header. Throws InputError if it is neither of those.
JarLibrary jar_library_of(const fs::path& library);

}  // namespace icebreaker

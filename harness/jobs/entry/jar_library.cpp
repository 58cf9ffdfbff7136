#include "harness/jobs/entry/jar_library.hpp"

#include <elf.h>

#include <fstream>

#include "simulator/error.hpp"

namespace icebreaker {

JarLibrary jar_library_of(const fs::path& library) {
  Elf64_Ehdr header{};
  std::ifstream file(library, std::ios::binary);
  if (file.read(reinterpret_cast<char*>(&header), sizeof header) &&
      std::string_view(reinterpret_cast<const char*>(header.e_ident), SELFMAG) == ELFMAG) {
    if (header.e_machine == EM_X86_64) return x86_library;
    if (header.e_machine == EM_AARCH64) return arm_library;
  }
  throw InputError(library.string(),
                   " is not a Linux library for x86-64 or 64-bit ARM. Build it again.");
}

}  // namespace icebreaker

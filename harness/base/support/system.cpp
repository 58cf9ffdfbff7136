#include "harness/base/support/system.hpp"

#include <dlfcn.h>

#include "simulator/error.hpp"

namespace icebreaker {

void require_linux(std::string_view /*thing*/) {}

void* load_bot_library(const std::filesystem::path& file) {
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    throw InputError("Cannot load the bot ", dlerror(), ". Build it again on this machine.");
  return library;
}

const void* symbol_in(void* library, const char* name) { return dlsym(library, name); }

}  // namespace icebreaker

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

void* load_sndfile() {
  void* library = dlopen("libsndfile.so.1", RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr)
    throw InputError(
        "Reading sounds needs libsndfile. On Debian or Ubuntu, run: sudo apt-get install "
        "libsndfile1");
  return library;
}

const void* symbol_in(void* library, const char* name) { return dlsym(library, name); }

}  // namespace icebreaker

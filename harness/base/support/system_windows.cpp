#include <windows.h>

#include "harness/base/support/crash.hpp"
#include "harness/base/support/process.hpp"
#include "harness/base/support/system.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

void refuse_on_windows(std::string_view thing) {
  throw InputError(thing,
                   " needs Linux. On Windows, use Icebreaker's Linux wheel in WSL: the icebreaker "
                   "command says how.");
}

void require_linux(std::string_view thing) { refuse_on_windows(thing); }

void* load_bot_library(const fs::path& /*file*/) { refuse_on_windows("A .bot file"); }

// The first is conda's. The second comes with the package soundfile, which has loaded it by now.
void* load_sndfile() {
  for (const char* name : {"sndfile.dll", "libsndfile_x64.dll"}) {
    if (HMODULE library = LoadLibraryA(name)) return library;
  }
  throw InputError("Reading sounds needs libsndfile. Run: pip install soundfile");
}

const void* symbol_in(void* library, const char* name) {
  return reinterpret_cast<const void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

fs::path find_program(const std::string& /*name*/, std::string_view /*package*/) {
  refuse_on_windows("A bot in a process of its own");
}

// Only the program names an agent that crashes.
Suspect::Suspect(const std::string& /*description*/) {}
Suspect::~Suspect() = default;

}  // namespace icebreaker

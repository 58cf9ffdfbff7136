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

const void* symbol_in(void* /*library*/, const char* /*name*/) { refuse_on_windows("A .bot file"); }

fs::path find_program(const std::string& /*name*/, std::string_view /*package*/) {
  refuse_on_windows("A bot in a process of its own");
}

// Only the program names an agent that crashes.
Suspect::Suspect(const std::string& /*description*/) {}
Suspect::~Suspect() = default;

}  // namespace icebreaker

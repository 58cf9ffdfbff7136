#include "harness/base/support/crash.hpp"

#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstdlib>
#include <vector>

namespace icebreaker {
namespace {

// Signal handlers can reach nothing else.
bool naming_crashes = false;
std::atomic_flag accusing;
thread_local const std::string* running_agent = nullptr;

constexpr std::array<std::pair<int, std::string_view>, 6> crash_signals{{
    {SIGSEGV, "a segmentation fault"},
    {SIGBUS, "a bus error"},
    {SIGFPE, "an arithmetic fault"},
    {SIGILL, "an illegal instruction"},
    {SIGTRAP, "a trap"},  // On ARM, where x86 has an illegal instruction.
    {SIGABRT, "an abort"},
}};

void accuse(std::string_view deed) {
  if (running_agent == nullptr) return;
  while (accusing.test_and_set()) pause();  // Another thread is about to exit.
  constexpr std::string_view remedy =
      ". In a match or a ladder, a .bot file has a process of its own, and only forfeits.\n";
  for (const std::string_view part : std::array<std::string_view, 5>{
           "Error: ", *running_agent, ": it crashed with ", deed, remedy}) {
    if (write(STDERR_FILENO, part.data(), part.size()) < 0) break;
  }
  _exit(1);
}

void on_crash(int signal) {
  for (const auto& [number, deed] : crash_signals) {
    if (number == signal) accuse(deed);
  }
  std::signal(signal, SIG_DFL);  // The fault is our own.
  std::raise(signal);
}

// Endless recursion leaves a handler no room on the thread's own stack.
class SpareStack {
 public:
  SpareStack() {
    const stack_t spare{.ss_sp = bytes_.data(), .ss_flags = 0, .ss_size = bytes_.size()};
    sigaltstack(&spare, &before_);
  }
  SpareStack(const SpareStack&) = delete;
  SpareStack& operator=(const SpareStack&) = delete;
  ~SpareStack() { sigaltstack(&before_, nullptr); }

 private:
  std::vector<char> bytes_ = std::vector<char>(1 << 16);
  stack_t before_{};
};

}  // namespace

void name_crashing_agents() {
  naming_crashes = true;
  struct sigaction action {};
  action.sa_handler = on_crash;
  action.sa_flags = SA_ONSTACK;
  for (const auto& [number, deed] : crash_signals) sigaction(number, &action, nullptr);
  std::atexit([] { accuse("a call of exit()"); });
}

Suspect::Suspect(const std::string& description) {
  if (naming_crashes) {
    thread_local const SpareStack spare;
  }
  running_agent = &description;
}

Suspect::~Suspect() { running_agent = nullptr; }

}  // namespace icebreaker

// The parent of a bot's process. It holds the bot to its limits, and ends all that the bot has
// started when the bot ends, or when the socket on standard input closes. The kernel closes that
// socket however the referee ends.
//
// Usage: supervisor MEMORY_BYTES [WRITABLE_FOLDER...] -- PROGRAM [ARGUMENT...]
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>
#include <span>
#include <string>

#include "harness/game/sandbox/bot_limits.hpp"
#include "harness/game/sandbox/process_tree.hpp"
#include "harness/game/sandbox/supervisor_report.hpp"

namespace icebreaker {
namespace {

constexpr int inspection_interval_ms = 50;
constexpr int last_passed_descriptor = 9;

void report(int socket, Report what, const std::string& number = {}) {
  const std::string text = static_cast<char>(what) + number;
  static_cast<void>(write(socket, text.data(), text.size()) < 0);
}

// With Landlock, for where there is no bubblewrap. The numbers are those of linux/landlock.h,
// which the oldest systems that we build for lack.
void forbid_writing_outside(std::span<char*> folders) {
  constexpr long create_ruleset = 444;
  constexpr long add_rule = 445;
  constexpr long restrict_self = 446;
  // Before version 2, any ruleset forbids moving a file to another folder.
  const long version = syscall(create_ruleset, nullptr, 0, 1);
  if (folders.empty() || version < 2) return;
  constexpr std::uint64_t write_remove_make_and_move = 0x3ff2;
  constexpr std::uint64_t write_to_a_file = 0x2;
  constexpr std::uint64_t truncate = 0x4000;
  const std::uint64_t writing = write_remove_make_and_move | (version >= 3 ? truncate : 0);
  const long rules = syscall(create_ruleset, &writing, sizeof writing, 0);
  for (const char* folder : folders) {
    struct [[gnu::packed]] {
      std::uint64_t allowed;
      std::int32_t below;
    } rule{writing, open(folder, O_PATH | O_CLOEXEC)};
    if (syscall(add_rule, rules, 1, &rule, 0) == 0) continue;
    rule.allowed &= write_to_a_file | truncate;  // It is no folder.
    syscall(add_rule, rules, 1, &rule, 0);
  }
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  syscall(restrict_self, rules, 0);
}

void lower_limit(int resource, rlim_t most) {
  rlimit limit{};
  getrlimit(static_cast<decltype(RLIMIT_CORE)>(resource), &limit);
  limit.rlim_max = limit.rlim_cur = std::min(limit.rlim_cur, most);
  setrlimit(static_cast<decltype(RLIMIT_CORE)>(resource), &limit);
}

[[noreturn]] void become_bot(std::span<char*> writable, char** command, const sigset_t& signals) {
  const int socket = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, last_passed_descriptor + 1);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  sigprocmask(SIG_SETMASK, &signals, nullptr);
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::ofstream("/proc/self/oom_score_adj") << 1000;  // If memory runs out, a bot goes first.
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_FSIZE, bot_limit::written_bytes);
  forbid_writing_outside(writable);
  execv(command[0], command);
  report(socket, Report::cannot_run, std::to_string(errno) + " ");
  _exit(127);
}

std::pair<Report, int> watch(pid_t bot, std::int64_t memory_bytes, int child_signals) {
  std::array<pollfd, 2> events{{{STDIN_FILENO, POLLIN, 0}, {child_signals, POLLIN, 0}}};
  while (true) {
    poll(events.data(), events.size(), inspection_interval_ms);
    signalfd_siginfo taken{};
    static_cast<void>(read(child_signals, &taken, sizeof taken) < 0);
    for (int status = 0; const pid_t ended = std::max(0, waitpid(-1, &status, WNOHANG));) {
      if (ended == bot) return {Report::ended, status};
    }
    if (events[0].revents != 0) return {Report::stopped, 0};
    const ProcessTree tree(getpid());
    if (tree.processes.size() > bot_limit::processes) return {Report::processes, 0};
    if (tree.threads > bot_limit::threads) return {Report::threads, 0};
    if (tree.memory_at_most() > memory_bytes && tree.memory() > memory_bytes)
      return {Report::memory, 0};
  }
}

// An orphan becomes our child, so none is left once we have no children.
void end_descendants() {
  do {
    for (const pid_t process : ProcessTree(getpid()).processes) kill(process, SIGKILL);
  } while (waitpid(-1, nullptr, 0) > 0);
}

int supervise(std::span<char*> arguments) {
  const auto dashes = std::ranges::find(arguments, std::string_view("--"));
  if (dashes == arguments.begin() || arguments.end() - dashes < 2) return 2;
  sigset_t before;
  sigset_t signals;
  sigfillset(&signals);
  sigprocmask(SIG_SETMASK, &signals, &before);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  report(STDIN_FILENO, Report::started);
  const pid_t bot = fork();
  if (bot == 0) become_bot({arguments.begin() + 1, dashes}, &dashes[1], before);
  if (bot < 0) {
    report(STDIN_FILENO, Report::cannot_run, std::to_string(errno));
    return 1;
  }
  prctl(PR_SET_DUMPABLE, 0);  // Or the bot could attach a debugger to us.
  for (int descriptor = 1; descriptor <= last_passed_descriptor; ++descriptor) close(descriptor);
  sigemptyset(&signals);
  sigaddset(&signals, SIGCHLD);
  const auto [what, number] =
      watch(bot, std::stoll(arguments[0]), signalfd(-1, &signals, SFD_NONBLOCK));
  report(STDIN_FILENO, what, std::to_string(number));
  // The first process of a namespace takes all the others with it.
  if (getpid() == 1) return 0;
  if (what != Report::ended) kill(bot, SIGKILL);
  kill(-bot, SIGKILL);
  end_descendants();
  return 0;
}

}  // namespace
}  // namespace icebreaker

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): dying ends the bot too.
  return icebreaker::supervise({argv + 1, argv + argc});
}

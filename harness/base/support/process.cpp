#include "harness/base/support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <sstream>
#include <thread>

#include "harness/base/support/interrupt.hpp"
#include "harness/base/support/timeout.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_for(const Launch& launch) {
  const std::map<std::string, std::string>& additions = launch.environment;
  std::vector<std::string> entries;
  for (char** entry = environ; launch.inherits_environment && *entry != nullptr; ++entry) {
    const std::string text = *entry;
    if (!additions.contains(text.substr(0, text.find('=')))) entries.push_back(text);
  }
  for (const auto& [name, value] : additions) entries.push_back(concat(name, "=", value));
  return entries;
}

}  // namespace

fs::path find_program(const std::string& name, std::string_view package) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const fs::path program = fs::path(folder) / name;
    std::error_code unreadable;
    if (fs::is_regular_file(program, unreadable) && access(program.c_str(), X_OK) == 0)
      return fs::absolute(program);
  }
  throw InputError("This needs ", name, ", which is not on PATH. On Debian or Ubuntu, install ",
                   package, ".");
}

// posix_spawn cannot tie a child's life to ours, so this forks.
Process::Process(const Launch& launch) {
  std::vector<std::string> command = launch.command;
  std::vector<std::string> environment = environment_for(launch);
  const std::vector<char*> argument_pointers = pointers_to(command);
  const std::vector<char*> environment_pointers = pointers_to(environment);
  make_folder(launch.log.parent_path());
  const Descriptor nothing(open("/dev/null", O_RDONLY | O_CLOEXEC), "Cannot open /dev/null");
  const Descriptor log(
      launch.output ? fcntl(*launch.output, F_DUPFD_CLOEXEC, 0)
                    : open(launch.log.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666),
      "Cannot write " + launch.log.string());
  std::vector descriptors{launch.lifeline.value_or(nothing.number()), log.number(), log.number()};
  descriptors.insert(descriptors.end(), launch.descriptors.begin(), launch.descriptors.end());
  const int count = static_cast<int>(descriptors.size());

  const pid_t parent = getpid();
  id_ = fork();
  if (id_ < 0)
    throw std::system_error(errno, std::generic_category(), "Cannot start " + command.front());
  if (id_ > 0) return;

  setpgid(0, 0);  // Ctrl-C is for us alone. In the child it would look like a crash.
  if (!launch.lifeline) prctl(PR_SET_PDEATHSIG, SIGKILL);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  // Out of the way first, since a descriptor may already have a number that another is to get.
  for (int& descriptor : descriptors) descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, count);
  for (int i = 0; i < count; ++i) dup2(descriptors[i], i);
  // What a library or our own parent left open is not for a bot to have.
  constexpr long close_range_call = 436;
  if (launch.lifeline) syscall(close_range_call, count, ~0U, 0);
  if (getppid() == parent && chdir(launch.folder.c_str()) == 0) {
    execve(argument_pointers.front(), argument_pointers.data(), environment_pointers.data());
  }
  _exit(127);
}

Process::~Process() {
  if (status_) return;
  // Its own children, such as a JVM under strace, then become ours to wait for.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);  // It may not have made its group yet.
  waitpid(id_, nullptr, 0);
  while (waitpid(-id_, nullptr, 0) > 0) {
  }
}

bool Process::wait(std::chrono::milliseconds timeout) {
  Timeout patience(timeout);
  while (!status_) {
    // Until it is reaped its group's number is ours, so what it left running can be ended safely.
    if (siginfo_t ended{};
        waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 && ended.si_pid == id_) {
      kill(-id_, SIGKILL);
      waitpid(id_, &status_.emplace(), 0);
    } else if (patience.expired()) {
      return false;
    } else {
      throw_if_interrupted();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }
  return true;
}

std::string ending_text(int status) {
  if (WIFSIGNALED(status))
    return concat("ended by signal ", WTERMSIG(status), " (", strsignal(WTERMSIG(status)), ")");
  return concat("exited with status ", WEXITSTATUS(status));
}

}  // namespace icebreaker

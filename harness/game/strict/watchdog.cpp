#include "harness/game/strict/watchdog.hpp"

#include <fcntl.h>
#include <seccomp.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <csignal>
#include <memory>

#include "harness/base/support/files.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

#if defined(__x86_64__) || defined(__aarch64__)
namespace {

constexpr int no_argument = -1;

// Which arguments of a system call name a file: a path, and the folder that it is relative to.
struct PathArgument {
  int call;
  int path;
  int folder = no_argument;
};

constexpr auto path_arguments = std::to_array<PathArgument>({
    {SYS_openat, 1, 0},   {SYS_mkdirat, 1, 0},  {SYS_unlinkat, 1, 0},  {SYS_truncate, 0},
    {SYS_renameat, 1, 0}, {SYS_renameat, 3, 2}, {SYS_renameat2, 1, 0}, {SYS_renameat2, 3, 2},
    {SYS_linkat, 1, 0},   {SYS_linkat, 3, 2},   {SYS_symlinkat, 2, 1},
#ifdef SYS_open  // ARM has none of the older forms.
    {SYS_open, 0},        {SYS_creat, 0},       {SYS_mkdir, 0},        {SYS_rmdir, 0},
    {SYS_unlink, 0},      {SYS_rename, 0},      {SYS_rename, 1},       {SYS_link, 0},
    {SYS_link, 1},        {SYS_symlink, 1},
#endif
});
constexpr auto spawning_calls = std::to_array<int>({
    SYS_clone,
    SYS_clone3,
    SYS_execve,
#ifdef SYS_fork
    SYS_fork,
    SYS_vfork,
#endif
});

using CallArguments = std::array<long, 5>;

#ifdef __x86_64__
CallArguments call_arguments(const mcontext_t& machine) {
  const auto& registers = machine.gregs;
  return {registers[REG_RDI], registers[REG_RSI], registers[REG_RDX], registers[REG_R10],
          registers[REG_R8]};
}

void set_call_result(mcontext_t& machine, long result) { machine.gregs[REG_RAX] = result; }
#else
CallArguments call_arguments(const mcontext_t& machine) {
  CallArguments arguments{};
  std::copy_n(machine.regs, arguments.size(), arguments.begin());
  return arguments;
}

void set_call_result(mcontext_t& machine, long result) { machine.regs[0] = result; }
#endif

// As the sixth argument, which none of those calls uses, this marks a call as already checked.
constexpr std::uint64_t checked_mark = 0x1ceb7ea4e7c4ec4dU;

// Signal handlers can reach nothing else.
fs::path allowed_folder;
OnBreach report_breach = nullptr;

void check_path(const char* name, int folder) {
  std::error_code ignored;
  const fs::path base = folder == AT_FDCWD
                            ? fs::current_path(ignored)
                            : fs::read_symlink(concat("/proc/self/fd/", folder), ignored);
  const fs::path path = fs::weakly_canonical(base / name, ignored);
  const bool on_the_way = is_inside(allowed_folder, path) &&
                          is_inside(path, allowed_folder.parent_path().parent_path());
  if (on_the_way) return;  // Making data/aiData before its own folder is no breach.
  if (!is_inside(path, allowed_folder)) report_breach(Rule::own_folder, concat("touched ", name));
  const std::string last = path.filename();
  if (last.size() > limit::name_length)
    report_breach(Rule::name_length,
                  concat("used the name ", last, " (", last.size(), " characters)"));
}

// The signal comes from the call itself, not in the middle of other code, so this may allocate.
void on_system_call(int /*signal*/, siginfo_t* info, void* context) {
  const int call = info->si_syscall;
  mcontext_t& machine = static_cast<ucontext_t*>(context)->uc_mcontext;
  const CallArguments arguments = call_arguments(machine);
  const int saved_errno = errno;
  for (const PathArgument& argument : path_arguments) {
    if (argument.call != call) continue;
    check_path(
        std::bit_cast<const char*>(arguments[argument.path]),
        argument.folder == no_argument ? AT_FDCWD : static_cast<int>(arguments[argument.folder]));
  }
  const long result = syscall(call, arguments[0], arguments[1], arguments[2], arguments[3],
                              arguments[4], checked_mark);
  set_call_result(machine, result < 0 ? -errno : result);
  errno = saved_errno;
}

void trap_system_calls() {
  struct sigaction action {};
  action.sa_sigaction = on_system_call;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSYS, &action, nullptr);

  const std::unique_ptr<void, decltype(&seccomp_release)> filter(seccomp_init(SCMP_ACT_ALLOW),
                                                                 seccomp_release);
  const scmp_arg_cmp unchecked{5, SCMP_CMP_NE, checked_mark, 0};
  bool ready = filter != nullptr;
  for (const PathArgument& argument : path_arguments) {
    ready = ready &&
            seccomp_rule_add_array(filter.get(), SCMP_ACT_TRAP, argument.call, 1, &unchecked) == 0;
  }
  // The C library blocks every signal while it starts a thread, so no handler could run then.
  for (const int call : spawning_calls)
    ready = ready && seccomp_rule_add(filter.get(), SCMP_ACT_KILL_PROCESS, call, 0) == 0;
  if (!ready || seccomp_load(filter.get()) != 0)
    throw InputError("this system does not allow seccomp filters");
}

}  // namespace

void watch_this_process(const fs::path& own_folder, OnBreach on_breach) {
  allowed_folder = own_folder;
  report_breach = on_breach;
  const rlimit no_core_dump{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_dump);
  const rlimit file_size{limit::file_bytes, limit::file_bytes};
  setrlimit(RLIMIT_FSIZE, &file_size);
  std::signal(SIGXFSZ, [](int) { report_breach(Rule::file_size, "wrote a file past 50 MB"); });
  trap_system_calls();
}

#else

void watch_this_process(const fs::path& /*own_folder*/, OnBreach /*on_breach*/) {
  throw InputError("it needs x86-64 or 64-bit ARM");
}

#endif

}  // namespace icebreaker

#include "harness/game/sandbox/bot_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <boost/endian/conversion.hpp>
#include <csignal>
#include <cstring>

#include "harness/base/support/interrupt.hpp"
#include "harness/game/sandbox/bot_limits.hpp"
#include "harness/game/sandbox/bubblewrap.hpp"
#include "harness/game/sandbox/process_tree.hpp"
#include "harness/game/sandbox/supervisor_report.hpp"

namespace icebreaker {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t length_bytes = 4;
constexpr std::size_t longest_reply = 1 << 18;
constexpr std::uintmax_t least_free_bytes = 1 << 20;
constexpr int poll_interval_ms = 100;
constexpr auto room_check_interval = 250ms;
// Looking for new processes costs more than most answers do, and only a slow answer can be late.
constexpr auto slow_answer = 4ms;

// Adds what can be read at once. Returns false at the end of the file.
bool read_some(const Descriptor& from, const auto& add) {
  std::array<char, 1 << 16> buffer;  // NOLINT(cppcoreguidelines-pro-type-member-init)
  const ssize_t got = read(from.number(), buffer.data(), buffer.size());
  if (got > 0) add(std::string_view(buffer.data(), got));
  return got > 0 || (got < 0 && (errno == EAGAIN || errno == EINTR));
}

std::size_t length_at(const std::string& bytes) {
  return boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(bytes.data()));
}

std::string gigabytes(std::int64_t bytes) {
  return concat(static_cast<double>(bytes) / 1e9, " GB");
}

}  // namespace

HostSetup host_setup_for(const std::optional<Submission>& submission, const Venue& venue) {
  return {.sandbox = {.submission = submission,
                      .run_folder = venue.run_folder(),
                      .memory_bytes = venue.memory_bytes},
          .patience = std::chrono::milliseconds(venue.patience_ms),
          .venue = venue};
}

std::string with_length(std::string_view body) {
  std::string bytes(length_bytes, '\0');
  boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(bytes.data()), body.size());
  return bytes.append(body);
}

BotProcess::BotProcess(std::unique_ptr<Sandbox> sandbox, Launch program, std::string what,
                       Side side)
    : sandbox_(std::move(sandbox)),
      what_(std::move(what)),
      side_(side),
      process_(supervised(std::move(program))) {
  // With its ends closed here, its death shows as the end of the pipes.
  for (Descriptor* its : {&requests_.reader, &replies_.writer, &printed_.writer, &lifeline_.theirs})
    *its = {};
  for (const Descriptor* ours : {&requests_.writer, &replies_.reader, &printed_.reader})
    fcntl(ours->number(), F_SETFL, O_NONBLOCK);
  await_start();
}

BotProcess::~BotProcess() { stop(); }

Launch BotProcess::supervised(Launch program) {
  program.descriptors.insert(program.descriptors.begin(),
                             {requests_.reader.number(), replies_.writer.number()});
  program.output = printed_.writer.number();
  program.lifeline = lifeline_.theirs.number();
  return sandbox_->around(std::move(program));
}

void BotProcess::await_start() {
  if (lifeline_.ours.read(1, 1min) == std::string{static_cast<char>(Report::started)}) return;
  throw InputError("A bot's sandbox could not be made: ", trimmed(output()));
}

void BotProcess::begin_game(Side side) {
  side_ = side;
  output_ = {};
}

BotProcess::Reply BotProcess::call(std::string_view request, std::string_view during,
                                   std::chrono::milliseconds allowed) {
  std::map<pid_t, std::chrono::nanoseconds> before;
  for (const pid_t process : processes_) before[process] = processor_time_of(process);
  const auto start = Timeout::Clock::now();
  const std::optional<std::string> body = exchange(request, during, allowed);
  if (!body) {
    find_processes();
    if (hang_signal_ != 0 && !processes_.empty()) {
      kill(processes_.front(), hang_signal_);
      await_end(2s);
    }
    fail(concat("hung: no answer from ", during, " in ",
                std::chrono::duration<double>(allowed).count(), " s"));
  }
  if (!body->starts_with('=')) fail(body->substr(1));
  Reply reply{body->substr(1), Timeout::Clock::now() - start};
  if (reply.waited > slow_answer || processes_.empty()) {
    find_processes();
    std::chrono::nanoseconds ended{};
    for (const pid_t process : processes_) ended += processor_time_of_ended_children(process);
    reply.childrens_time = std::max(0ns, ended - std::exchange(ended_childrens_time_, ended));
  }
  for (const pid_t process : processes_) {
    (process == processes_.front() ? reply.own_time : reply.childrens_time) +=
        std::max(0ns, processor_time_of(process) - before[process]);
  }
  return reply;
}

// It never blocks on one pipe, since the bot may be blocked on another.
std::optional<std::string> BotProcess::exchange(std::string_view request, std::string_view during,
                                                std::chrono::milliseconds allowed) {
  const std::string whole = with_length(request);
  std::string_view unsent = whole;
  std::string reply;
  for (Timeout patience(allowed); !patience.expired();) {
    throw_if_interrupted();
    require_room_now_and_then();
    if (!unsent.empty()) {
      const ssize_t sent = write(requests_.writer.number(), unsent.data(), unsent.size());
      // If it is gone, the read finds out why.
      unsent.remove_prefix(sent >= 0 ? sent : errno == EAGAIN ? 0 : unsent.size());
    }
    std::array<pollfd, 3> pipes{{{replies_.reader.number(), POLLIN, 0},
                                 {printed_.reader.number(), POLLIN, 0},
                                 {unsent.empty() ? -1 : requests_.writer.number(), POLLOUT, 0}}};
    poll(pipes.data(), pipes.size(), poll_interval_ms);
    if (pipes[1].revents != 0) take_output();
    if (pipes[0].revents == 0) continue;
    if (!read_some(replies_.reader, [&](std::string_view more) { reply += more; }))
      fail_by_ending(during);
    if (reply.size() < length_bytes) continue;
    const std::size_t size = length_at(reply);
    if (size == 0 || size > longest_reply) fail(concat("wrote to the referee's pipe in ", during));
    if (reply.size() >= length_bytes + size) return reply.substr(length_bytes, size);
  }
  return std::nullopt;
}

// Returns whether there was any.
bool BotProcess::take_output() {
  bool took = false;
  const bool is_open = read_some(printed_.reader, [&](std::string_view more) {
    output_.add(more);
    took = true;
    if (echoes_) static_cast<void>(write(STDERR_FILENO, more.data(), more.size()) < 0);
  });
  if (!is_open) printed_.reader = {};
  return took;
}

void BotProcess::inspect(std::string_view during) {
  take_output();
  require_room_now_and_then();
  if (has_ended_ || lifeline_.ours.is_readable({})) fail_by_ending(during);
}

void BotProcess::require_room_now_and_then() {
  if (Timeout::Clock::now() - room_checked_at_ > room_check_interval) require_room();
}

void BotProcess::require_room() {
  if (sandbox_->has_written_too_much()) {
    fail(concat("wrote over ", gigabytes(bot_limit::written_bytes), " or ",
                bot_limit::written_files, " files, the limit for a game"));
  }
  room_checked_at_ = Timeout::Clock::now();
}

// The socket closes when the supervisor and bubblewrap have gone, and so everything below them.
void BotProcess::await_end(std::chrono::milliseconds allowed) {
  for (Timeout patience(allowed); !has_ended_ && !patience.expired();) {
    std::array<pollfd, 2> ends{
        {{lifeline_.ours.number(), POLLIN, 0}, {printed_.reader.number(), POLLIN, 0}}};
    poll(ends.data(), ends.size(), poll_interval_ms);
    if (ends[1].revents != 0) take_output();
    if (ends[0].revents != 0)
      has_ended_ = !read_some(lifeline_.ours, [&](std::string_view more) { report_ += more; });
  }
}

void BotProcess::fail_by_ending(std::string_view during) {
  await_end(5s);
  if (report_.empty())
    fail(concat("stopped: ", what_, has_ended_ ? " was killed" : " closed its pipe", " in ",
                during));
  const int number = static_cast<int>(std::strtol(&report_[1], nullptr, 10));
  switch (static_cast<Report>(report_.front())) {
    case Report::cannot_run:
      throw InputError("A bot's process could not be started: ", std::strerror(number), ".");
    case Report::memory:
      fail(concat("used over ", gigabytes(sandbox_->setup().memory_bytes), " of memory in ", during,
                  ". --memory sets the limit"));
    case Report::processes:
      fail(concat("had over ", bot_limit::processes, " processes, the limit, in ", during));
    case Report::threads:
      fail(concat("had over ", bot_limit::threads, " threads, the limit, in ", during));
    default:
      if (WIFSIGNALED(number) && WTERMSIG(number) == SIGSYS)
        fail("started a thread or a process", Rule::threads);
      fail(concat("stopped: ", what_, " ", ending_text(number), " in ", during));
  }
}

void BotProcess::fail(const std::string& cause, Rule rule) {
  stop();
  std::error_code unknown;
  if (fs::space(sandbox_->given(), unknown).available < least_free_bytes &&
      !sandbox_->has_written_too_much())
    throw InputError("A bot failed while ", scratch_parent().string(),
                     " was full. Make room or set TMPDIR, and the same command resumes.");
  throw SeatFault({side_, rule, cause});
}

void BotProcess::finish(std::chrono::milliseconds allowed) {
  requests_.writer = {};
  await_end(allowed);
  stop();
  require_room();
}

std::optional<std::string> BotProcess::ending_within(std::chrono::milliseconds allowed) {
  await_end(allowed);
  if (!has_ended_) return std::nullopt;
  try {
    fail_by_ending("the game");
  } catch (const SeatFault& ended) {
    return ended.fault.cause;
  }
}

void BotProcess::stop() noexcept {
  shutdown(lifeline_.ours.number(), SHUT_WR);
  await_end(1min);
  processes_.clear();
}

void BotProcess::find_processes() {
  processes_ = has_ended_ ? std::vector<pid_t>() : ProcessTree(process_.id()).processes;
  // Below bubblewrap, the supervisor comes first.
  if (!processes_.empty() && !bubblewrap().command.empty()) processes_.erase(processes_.begin());
}

bool BotProcess::is_as_it_began() {
  find_processes();
  return processes_.size() == 1 && sandbox_->folder().written().files.empty();
}

std::string BotProcess::output() {
  // It may still be printing, so this takes no more than a pipe can hold.
  for (int reads = 0; reads < 16 && take_output();) ++reads;
  return output_.text();
}

std::int64_t BotProcess::peak_bytes() {
  if (processes_.empty()) find_processes();
  return processes_.empty() ? 0 : bytes_listed(processes_.front(), "status", {"VmHWM:"});
}

}  // namespace icebreaker

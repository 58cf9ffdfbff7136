// A bot's process in its sandbox: a JVM, a Python, or this program with a native agent.
#pragma once

#include <memory>

#include "harness/base/support/timeout.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/game/sandbox/bot_output.hpp"
#include "harness/game/sandbox/sandbox.hpp"
#include "harness/lineup/catalogue/venue.hpp"

namespace icebreaker {

// What a seat needs to run somebody's bot.
struct HostSetup {
  SandboxSetup sandbox;
  std::chrono::milliseconds patience{};  // A call that takes longer is a hang.
  bool blind = false;                    // As under the server's --blind-player.
  Venue venue;
};

HostSetup host_setup_for(const std::optional<Submission>& submission, const Venue& venue);

// A request or a reply, as it goes through a pipe.
std::string with_length(std::string_view body);

// Requests go to the program's descriptor 3, and replies come from its 4. Each is a length of four
// bytes, little-endian, and a body. A reply's body begins with '=', or with '!' and a fault's
// cause.
//
// One thread may use it at a time. The process does not depend on the thread that started it.
// Every call may throw SeatFault.
class BotProcess {
 public:
  struct Reply {
    std::string body;
    std::chrono::nanoseconds waited{};
    // Processor time: the program's own, and that of the processes that it has started.
    std::chrono::nanoseconds own_time{};
    std::chrono::nanoseconds childrens_time{};

    // Threads may have worked side by side, so it is never more than we waited.
    [[nodiscard]] std::chrono::nanoseconds at_most_waited(std::chrono::nanoseconds time) const {
      return std::min(time, waited);
    }
  };

  // `what` names it in a fault, as in "its JVM". The program's own descriptors begin at 5. Throws
  // InputError if the sandbox cannot be made.
  BotProcess(std::unique_ptr<Sandbox> sandbox, Launch program, std::string what, Side side);
  BotProcess(const BotProcess&) = delete;
  BotProcess& operator=(const BotProcess&) = delete;
  ~BotProcess();

  [[nodiscard]] const Sandbox& sandbox() const { return *sandbox_; }
  // Forgets the output so far.
  void begin_game(Side side);
  // What it prints goes to our standard error too.
  void echo_output() { echoes_ = true; }
  // It is sent this signal when it hangs, and given a moment to print its stack.
  void on_hang_send(int signal) { hang_signal_ = signal; }

  // `during` names the bot's part in a fault.
  Reply call(std::string_view request, std::string_view during, std::chrono::milliseconds allowed);
  // For a seat that talks to it in another way: takes its output, and fails if it has ended.
  void inspect(std::string_view during);
  // Fails if it has written more than a bot may.
  void require_room();
  [[noreturn]] void fail(const std::string& cause, Rule rule = Rule::runs);

  // Closes its requests, and lets it end as a script does, so that what it has written is saved.
  void finish(std::chrono::milliseconds allowed);
  // For a program that takes no requests. Returns how it has ended, if it has by then.
  std::optional<std::string> ending_within(std::chrono::milliseconds allowed);
  // Ends it and all that it has started.
  void stop() noexcept;
  // Whether it still runs, and has neither started another process nor written a file.
  [[nodiscard]] bool is_as_it_began();

  [[nodiscard]] std::string output();
  // The most that the program has had resident, or 0 once it has ended.
  [[nodiscard]] std::int64_t peak_bytes();

 private:
  Launch supervised(Launch program);
  void await_start();
  std::optional<std::string> exchange(std::string_view request, std::string_view during,
                                      std::chrono::milliseconds allowed);
  bool take_output();
  void await_end(std::chrono::milliseconds allowed);
  [[noreturn]] void fail_by_ending(std::string_view during);
  void require_room_now_and_then();
  void find_processes();

  std::unique_ptr<Sandbox> sandbox_;
  std::string what_;
  Side side_;
  Pipe requests_;
  Pipe replies_;
  Pipe printed_;
  SocketPair lifeline_;  // To the supervisor.
  Process process_;
  std::string report_;  // The supervisor's last word.
  bool has_ended_ = false;
  BotOutput output_;
  bool echoes_ = false;
  int hang_signal_ = 0;
  std::vector<pid_t> processes_;  // The program first.
  std::chrono::nanoseconds ended_childrens_time_{};
  Timeout::Clock::time_point room_checked_at_ = Timeout::Clock::now();
};

// A seat whose player is in a BotProcess.
class ProcessSeat : public Seat {
 public:
  // Null before its game begins.
  [[nodiscard]] virtual BotProcess* process() = 0;
  // The user's files that have decided how it plays.
  [[nodiscard]] virtual std::set<fs::path> files_loaded() {
    return process()->sandbox().files_loaded();
  }
  // After a game: whether the next could begin in the same process as if it were new.
  [[nodiscard]] virtual bool can_play_again() { return false; }
};

}  // namespace icebreaker

// A Python bot's process, for one game. host/ is the other end.
#pragma once

#include "agents/json_file.hpp"
#include "harness/lineup/python_bot.hpp"
#include "harness/referee/seat.hpp"
#include "harness/support/process.hpp"
#include "harness/support/scratch_folder.hpp"

namespace icebreaker {

// Each request is a pyftg packet, and gets one in reply. Every call may throw SeatFault.
class HostProcess {
 public:
  struct Setup {
    PythonBot bot;
    fs::path log;
    std::chrono::milliseconds patience{};  // A call that takes longer is a hang.
  };

  // Loads the bot's file.
  HostProcess(const Setup& setup, const Matchup& matchup, Side side, std::uint64_t seed);

  // What the host found: "kind", perhaps "warning", and what that kind's seat needs.
  [[nodiscard]] const Json& bot() const { return bot_; }
  [[nodiscard]] const Setup& setup() const { return setup_; }
  // It lasts as long as the process does.
  [[nodiscard]] const fs::path& scratch() const { return scratch_.path(); }

  // `during` names the bot's part in a fault.
  std::string call(std::string_view request, std::string_view during);
  // The same, with time to spare for loading a model.
  std::string call_to_start(std::string_view request, std::string_view during);
  // For when another process has lost the bot: throws the host's account, if it has one.
  void explain_loss();
  // Lets it end as a script does, so that what it has written is saved.
  void finish();
  [[noreturn]] void fail(const std::string& cause) const;

  [[nodiscard]] std::vector<Warning> warnings() const;

 private:
  Launch launch(const Matchup& matchup);
  std::string exchange(std::string_view request, std::string_view during,
                       std::chrono::milliseconds allowed);
  std::string reply(std::string_view during, std::chrono::milliseconds allowed);
  std::string receive(std::size_t count, std::string_view during,
                      std::chrono::milliseconds allowed);
  void log_its_stack();

  Setup setup_;
  Side side_;
  std::streamoff log_start_;
  ScratchFolder scratch_;
  Pipe requests_;
  Pipe replies_;
  Process process_;
  Json bot_;
};

}  // namespace icebreaker

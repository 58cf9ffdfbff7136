// A native agent in a process of its own, where its crash or hang costs only itself.
#pragma once

#include <boost/interprocess/mapped_region.hpp>

#include "agents/agent_table.hpp"
#include "harness/game/referee/hearing.hpp"
#include "harness/game/sandbox/bot_process.hpp"
#include "harness/game/strict/agent_channel.hpp"

namespace icebreaker {

// What a bot's folder holds.
struct FolderUse {
  std::int64_t largest_file = 0;
  std::string longest_name;
};

FolderUse folder_use(const fs::path& folder);

// For one game, in lock step.
class AgentProcessSeat : public ProcessSeat {
 public:
  enum class Limits : std::uint8_t {
    // It plays as it would in the referee's own process.
    none,
    // It has the jar's deadline, and forfeits if it breaks a rule of the competition.
    competition
  };
  struct Usage {
    std::chrono::nanoseconds initialize_time{};
    std::int64_t peak_bytes = 0;
    FolderUse folder;
  };

  AgentProcessSeat(AgentSpec agent, HostSetup setup, Limits limits);

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void begin_round() override {
    if (hearing_) hearing_->begin_round();
  }
  void announce(const Announcement& announcement) override;
  void miss(const Announcement& announcement) override {
    if (hearing_) hearing_->see(announcement);
  }
  Answer answer() override { return answer_; }
  [[nodiscard]] std::string explain() const override { return text(); }
  void end_round(const RoundResult& result) override;
  void end_game() override;

  [[nodiscard]] BotProcess* process() override { return process_.get(); }
  [[nodiscard]] const Usage& usage() const { return usage_; }

 private:
  using Clock = Deadline::Clock;

  void start_process(const std::string& name, const std::string& setup);
  void ask(AgentChannel::Request request, std::string_view during,
           std::chrono::milliseconds allowed, Rule rule = Rule::runs);
  void inspect(std::string_view during);
  [[nodiscard]] std::string text() const;

  AgentSpec agent_;
  std::optional<Hearing> hearing_;  // If it plays by sound.
  HostSetup setup_;
  bool is_strict_;
  boost::interprocess::mapped_region region_;
  AgentChannel* channel_ = nullptr;
  std::unique_ptr<BotProcess> process_;
  Spinner spinner_;
  Usage usage_;
  Clock::time_point inspected_at_;
  Answer answer_;
  Side side_ = Side::p1;
};

// What bot_description() says of this .bot file, which is loaded only in a sandbox. Throws
// InputError.
std::string describe_bot_in_a_process(const std::string& bot, HostSetup setup);

}  // namespace icebreaker

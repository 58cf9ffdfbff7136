// A native agent in a process of its own, in real time and under the competition's limits.
#pragma once

#include <boost/interprocess/mapped_region.hpp>

#include "agents/agent_table.hpp"
#include "harness/strict/strict_channel.hpp"
#include "harness/support/process.hpp"
#include "harness/support/scratch_folder.hpp"
#include "harness/support/timeout.hpp"

namespace icebreaker {

// What a bot's folder holds.
struct FolderUse {
  std::int64_t largest_file = 0;
  std::string longest_name;
};

FolderUse folder_use(const fs::path& folder);

// For one game. The referee waits at most a frame for each answer, and goes on as soon as it has
// both, so a game takes only as long as the agents think.
class StrictSeat : public Seat {
 public:
  struct Usage {
    std::chrono::nanoseconds initialize_time{};
    std::int64_t peak_bytes = 0;
    FolderUse folder;
  };

  // An answer that takes longer than `patience` is a hang.
  StrictSeat(AgentSpec agent, fs::path log, std::chrono::milliseconds patience);

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void announce(const Announcement& announcement) override;
  Answer answer() override;
  void end_round(const RoundResult& result) override;
  void end_game() override;

  [[nodiscard]] const Usage& usage() const { return usage_; }

 private:
  using Clock = Deadline::Clock;

  void start_process(const std::string& name, const std::string& setup);
  void ask(StrictChannel::Request request);
  bool await_answer(Clock::time_point until);
  void finish_call(std::chrono::milliseconds allowed, Rule rule);
  void inspect();
  [[noreturn]] void forfeit(Rule rule, const std::string& cause);

  AgentSpec agent_;
  fs::path log_;
  std::chrono::milliseconds patience_;
  ScratchFolder scratch_;
  fs::path own_folder_;
  boost::interprocess::mapped_region region_;
  StrictChannel* channel_ = nullptr;
  std::unique_ptr<Process> process_;
  Usage usage_;
  Clock::time_point asked_at_;
  Timeout waited_;  // For the answer.
  Clock::time_point frame_began_;
  Clock::time_point inspected_at_;
  Side side_ = Side::p1;
  Key key_ = key::none;
  bool busy_ = false;
  bool missed_ = false;  // It was still busy when this frame was announced.
};

}  // namespace icebreaker

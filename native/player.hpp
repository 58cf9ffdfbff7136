// One player's runtime: it chooses the profile, finds the rules, keeps the deadline and contains
// every fault.
#pragma once

#include <memory>
#include <mutex>

#include "agents/blind/listening_agent.hpp"
#include "native/data_files.hpp"
#include "native/rule_watch.hpp"

namespace icebreaker {

// On a busy machine the scheduler can add 4 ms to a decision, and we mean to stay under 8.
inline constexpr int default_deadline_microseconds = 4000;

struct PlayerSetup {
  GameData game;
  Side side = Side::p1;
  std::uint64_t seed = 0;
  int deadline_microseconds = default_deadline_microseconds;  // 0 for none.
  std::string built_in_profile;                               // For when aiData has none to use.
  DataFiles files;
  std::string memory_name;  // The file that Agent::memory() is kept in.
  std::shared_ptr<const Sounds> sounds = std::make_shared<Sounds>();  // For playing by sound.
};

// Any thread may call any method at any time, and none throws. After a fault of the agent, or
// after close(), it plays neutral.
class Player {
 public:
  void open(const PlayerSetup& setup) noexcept;
  Key act(FrameData frame, bool in_control) noexcept;
  // In place of that, if it listens() or the server hides the fighters. An agent that has a blind
  // form then hands over to it for the rest of the game.
  Key hear(const BlindFrame& frame) noexcept;
  [[nodiscard]] bool has_decided() const;
  [[nodiscard]] bool listens() const noexcept;
  void round_end(const RoundResult& result) noexcept;
  // Returns what to keep for the next game, if anything.
  std::string close() noexcept;

  // Stops the agent for a fault that an adapter found.
  void fail(std::string_view cause) noexcept;
  // Why the agent was stopped, if it was.
  [[nodiscard]] std::optional<std::string> failure() const;

  // Lines for the user. Each is handed over once.
  [[nodiscard]] bool has_reports() const noexcept;
  std::string take_reports() noexcept;

 private:
  template <class Call>
  void guarded(std::string_view during, Call call) noexcept;
  void stop(std::string_view during, std::string_view cause) noexcept;
  [[nodiscard]] Deadline deadline() const;

  mutable std::mutex mutex_;
  std::unique_ptr<Agent> agent_;
  std::unique_ptr<ListeningAgent>
      blind_form_;             // Made beforehand, since a frame is too short for that.
  std::string blind_reports_;  // They are held back until it plays.
  bool has_told_trouble_ = false;
  std::optional<RuleWatch> watch_;
  std::string reports_;
  std::chrono::microseconds deadline_{};
  std::optional<std::string> failure_;
};

}  // namespace icebreaker

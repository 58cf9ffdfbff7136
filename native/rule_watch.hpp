// A server does not say which rules it has, and a bot may not look at its classes. So each frame
// that is shown is checked against what the simulator makes of the one before.
#pragma once

#include "agents/agent.hpp"

namespace icebreaker {

class RuleWatch {
 public:
  // The next frame corrects all else that matters.
  struct Snapshot {
    RuleSet rules = RuleSet::v4_50;
    std::optional<State> previous;
    int contradictions = 0;
  };

  // The matchup's rules hold until a frame shows otherwise.
  explicit RuleWatch(Matchup matchup) : matchup_(std::move(matchup)) {}

  // Returns a line for the user, if there is news.
  std::optional<std::string> observe(const FrameData& frame);
  [[nodiscard]] RuleSet rules() const { return matchup_.rules; }

  [[nodiscard]] Snapshot snapshot() const { return {rules(), previous_, contradictions_}; }
  void restore(const Snapshot& snapshot) {
    matchup_.rules = snapshot.rules;
    previous_ = snapshot.previous;
    contradictions_ = snapshot.contradictions;
  }

 private:
  static constexpr int contradictions_borne = 10;

  [[nodiscard]] std::optional<std::string> check(const State& shown);
  [[nodiscard]] bool can_lead_to(const State& shown) const;

  Matchup matchup_;
  std::optional<State> previous_;
  int contradictions_ = 0;
};

}  // namespace icebreaker

// A stand-in for the sample MctsAi, blind spots included.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/search/uct.hpp"

namespace icebreaker {

// How it picks an action from the frame that it is shown.
class SampleRule : Playouts {
 public:
  explicit SampleRule(Parameters& parameters);

  Action choose(const State& shown, const Matchup& matchup, Side side, const Deadline& deadline,
                Random& random, int hidden = hidden_frames);
  // Of the last choice.
  [[nodiscard]] std::optional<MoveEstimates> estimates() const {
    return uct_.estimates(options_[side_]);
  }

 private:
  int play(std::span<const Action> opening) override;

  Uct uct_;
  State root_;
  PerSide<ActionList> options_;
  const Matchup* matchup_ = nullptr;
  Random* random_ = nullptr;
  Side side_ = Side::p1;
};

}  // namespace icebreaker

// The style scores of DareFightingICE 7.1. They never affect the fight.
#pragma once

#include "simulator/state.hpp"

namespace icebreaker {

using StyleScores = std::array<int, 3>;

// As the official log heads their columns. Empty unless it is GARNET, LUD or NEZ.
std::span<const std::string_view> style_names(std::string_view character);

// Both sides' scores so far in a round, unscaled.
struct StyleTally {
  // Counts the frame that led from these fighters to this state.
  void add_frame(const PerSide<Fighter>& before, const State& after, const Matchup& matchup);

  PerSide<StyleScores> scores{};
  PerSide<int> frames_at_range{};  // In this second.
  int frames = 0;
};

// For one round. The matchup must outlive it.
class StyleTracker {
 public:
  explicit StyleTracker(const Matchup& matchup);

  // Takes the state after each frame.
  void observe(const State& state);
  // As the game gives them in this round, counted from 1. Zeros for a character that has none.
  [[nodiscard]] PerSide<StyleScores> scores(int round) const;
  [[nodiscard]] const StyleTally& tally() const { return tally_; }

 private:
  const Matchup& matchup_;
  PerSide<Fighter> previous_;
  StyleTally tally_;
};

}  // namespace icebreaker

// What fighting in an archetype's way is worth in HP, for searches and for training.
#pragma once

#include "agents/parameters.hpp"
#include "simulator/style.hpp"

namespace icebreaker {

Archetype read_archetype(Parameters& parameters, std::string help);

struct StyleReward {
  // Declares `archetype`, and the three weights.
  static StyleReward read(Parameters& parameters);

  [[nodiscard]] bool exists() const { return archetype != Archetype::none; }
  // Of the frame that led from these fighters to this state.
  [[nodiscard]] double of_frame(const PerSide<Fighter>& before, const State& after,
                                const Matchup& matchup, Side side) const;

  Archetype archetype = Archetype::none;
  double feat = 0;
  double range = 0;  // For each second.
  double pressure = 0;
};

}  // namespace icebreaker

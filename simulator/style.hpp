// The style scores of DareFightingICE 7.1. They never affect the fight.
#pragma once

#include "simulator/state.hpp"

namespace icebreaker {

using StyleScores = std::array<int, 3>;

// The ways of fighting that the game scores.
enum class Archetype : std::uint8_t { none, rushdown, zoning, grappling };
inline constexpr std::array<std::string_view, 4> archetype_names{"none", "rushdown", "zoning",
                                                                 "grappling"};
constexpr std::string_view name_of(Archetype archetype) {
  return archetype_names[static_cast<std::size_t>(archetype)];
}
// What the game scores this character by. Only GARNET, LUD and NEZ have one.
Archetype archetype_of(std::string_view character);

// As the official log heads their columns. Empty if the character has no archetype.
std::span<const std::string_view> style_names(std::string_view character);

// Whether each of the three scores' conditions holds. As bits they are returned in a register.
struct StyleMerits {
  bool feat : 1;
  bool at_range : 1;
  bool pressure : 1;
};
// On the frame that led from these fighters to this state.
StyleMerits merits_of(Archetype archetype, const PerSide<Fighter>& before, const State& after,
                      const Matchup& matchup, Side side);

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

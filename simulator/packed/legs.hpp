// Steps many packed games at once, each for a few frames of its own.
#pragma once

#include <vector>

#include "simulator/batch/instruction_set.hpp"
#include "simulator/packed/packed_game.hpp"

namespace icebreaker {

// A matchup that fits_lanes(), as legs read it.
struct PackedRules {
  // The matchup must outlive this.
  explicit PackedRules(const Matchup& played)
      : matchup(played),
        rows{lanes::rows_for(played.characters.p1), lanes::rows_for(played.characters.p2)} {}

  const Matchup& matchup;
  PerSide<lanes::CharacterRows> rows;
};

// A side that holds one lever, as its fighter has it, and presses no button.
struct Holding {
  Side side;
  std::uint8_t lever;
};

// Some frames of one game. The end of the round does not stop it.
struct Leg {
  static constexpr int most_frames = 15;

  const PackedRules* rules;
  const PackedGame* from;
  // It may be `from`. If the game outgrows the lanes, only its frame is written, as `outgrown`.
  PackedGame* to;
  const PerSide<Key>* keys;  // For each frame.
  int frames;
  std::optional<Holding> holding;  // In place of that side's keys. It spoils its key history.
};

inline constexpr int outgrown = -1;

// One frame of a leg, on a state.
void step_leg(State& state, const Matchup& matchup, PerSide<Key> keys,
              std::optional<Holding> holding);
// By the scalar step. This is the reference for LegPlayer.
void play_alone(const Leg& leg);

// For one thread.
class LegPlayer {
 public:
  explicit LegPlayer(InstructionSet set = best_instruction_set());

  [[nodiscard]] bool has_lanes() const { return kernel_ != nullptr; }
  void add(const Leg& leg) { waiting_[static_cast<int>(leg.rules->matchup.rules)].push_back(leg); }
  // Plays and forgets those that were added.
  void play();

  struct Kernel {
    std::size_t width;
    // They have the same rule set, and the longest are first. Returns how many of the first it has
    // left unplayed, since some game would not have fitted.
    std::size_t (*play)(std::span<const Leg> legs);
  };

 private:
  void sort_by_length(std::vector<Leg>& legs);

  const Kernel* kernel_;
  std::array<std::vector<Leg>, all_rule_sets.size()> waiting_;
  std::vector<Leg> sorted_;
};

}  // namespace icebreaker

// A moment of choice, in the terms that rule-based agents think in.
#pragma once

#include "agents/action_list.hpp"
#include "agents/prediction/reach.hpp"

namespace icebreaker {

enum class Preference : std::uint8_t { fastest, strongest, briefest, knock_down };

// It refers to what it was made from.
struct Position {
  Position(const State& now, const Matchup& matchup, Side side, const ActionList& open);

  [[nodiscard]] bool can(Action action) const {
    return std::ranges::find(options, action) != options.end();
  }
  [[nodiscard]] bool airborne() const { return self.stance == Stance::air; }
  // None if it would miss, or find the opponent still lying down.
  [[nodiscard]] std::optional<int> frames_to_hit(Action action) const;
  // Among the options that would hit within this many frames, and cost no more than this.
  [[nodiscard]] std::optional<Action> best_attack(Preference preference, int frames,
                                                  int energy) const;
  // The guard for the threat, or the usual one if there is none.
  [[nodiscard]] Action guard() const;

  const Fighter& self;
  const Fighter& foe;
  const Character& character;
  const ActionList& options;
  Reach reach;
  std::optional<Threat> threat;
  int hp;  // See health().
  int foe_hp;
  int distance;
  int room;      // Behind us.
  int foe_wait;  // Frames until the opponent can act.
  int frames_left;
};

}  // namespace icebreaker

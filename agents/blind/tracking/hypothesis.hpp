// One account of the round so far.
#pragma once

#include "simulator/sound/sound_rules.hpp"

namespace icebreaker {

struct Hypothesis {
  // How the opponent has met our attacks when it was free to guard. Older ones count for less.
  struct Guarding {
    [[nodiscard]] double probability() const { return (guards + 0.5) / (guards + hits + 1); }

    double guards = 0;
    double hits = 0;
  };

  // Everything but the state, which is copied more cheaply by itself.
  struct Record {
    SoundRules sound;
    const Matchup* matchup;
    double cost = 0;  // How unlikely it is, in nats.
    // More of that, for onsets that it has not yet explained and may yet.
    double owed = 0;
    std::uint64_t explained = 0;           // A bit for each such onset that it has, by number.
    PerSide<std::uint32_t> faced_right{};  // A bit for each frame, with the latest lowest.
    PerSide<int> placed_on{};              // The last frame on which a sound gave its place.
    PerSide<int> spare_hp{};  // What it was last given, when the round outlasted its HP.
    Guarding guarding;
    int landings = 0;  // Our latest few, if our control flag bore out its rules.
  };

  void assign(const Hypothesis& other) {
    record = other.record;
    copy_state(other.state, state);
  }
  [[nodiscard]] const Character& character(Side side) const {
    return record.matchup->characters[side];
  }
  // Equal for two that can be merged: they differ only in what no sound will soon tell.
  [[nodiscard]] std::uint64_t signature(Side own) const;

  Record record;
  State state;
};

}  // namespace icebreaker

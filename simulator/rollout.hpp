// Playing a fight forward with both sides steered through keys: first by a plan, then by habit.
// This is the reference for Batch::play.
#pragma once

#include <span>

#include "simulator/move_keys.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

// An action and, for those that keep control such as walks and guards, how long it is held.
struct Move {
  Action action = Action::stand;
  std::uint8_t frames = 1;

  bool operator==(const Move&) const = default;
};

// A coarse view of the fight from one side, on which habits depend.
struct Situation {
  enum class Foe : std::uint8_t { free, busy, airborne, down };
  // Between centres, in pixels.
  static constexpr std::array range_limits{65, 95, 130, 170, 225, 300, 420};
  static constexpr int ranges = range_limits.size() + 1;
  static constexpr int foe_states = 4;
  static constexpr int count = 2 * foe_states * ranges;

  bool airborne = false;
  Foe foe = Foe::free;
  int range = 0;

  [[nodiscard]] constexpr int index() const {
    return ((airborne ? foe_states : 0) + static_cast<int>(foe)) * ranges + range;
  }
  static constexpr Situation at(int index) {
    return {index >= foe_states * ranges, static_cast<Foe>(index / ranges % foe_states),
            index % ranges};
  }
};

Situation situation_of(const State& state, const Matchup& matchup, Side side);

// For each situation, a deck of actions to draw from. A likelier action has more cards.
struct Habits {
  static constexpr int deck_bits = 7;
  static constexpr int deck_size = 1 << deck_bits;
  // How long a drawn walk or guard is held.
  static constexpr int hold_frames = 4;

  std::array<std::array<Action, deck_size>, Situation::count> decks{};

  // Every action that keys can ask for is about equally likely.
  static Habits uniform();
};

inline Move brief_move(Action action, const Character& character) {
  return {action, static_cast<std::uint8_t>(character[action].control ? Habits::hold_frames : 1)};
}

inline constexpr Move resting_move{Action::crouch_guard, Habits::hold_frames};

// How one side is steered. It refers to its parts, which must outlive the rollout.
struct Strategy {
  std::span<const Move> plan;
  const Habits* habits = nullptr;  // After the plan. Without habits, the fighter rests.
  std::optional<Key> forced_key;   // Played instead of all the rest.
};

// Where one side of one game is in its strategy.
struct Pilot {
  std::uint32_t dice = 0;
  std::uint8_t plan_position = 0;
  Move move{.frames = 0};  // Over when it has no frames left.

  // The next move is chosen this long before control returns, in time to enter its motion.
  static constexpr int lead_frames = 2;

  void choose(const Strategy& strategy, const Character& character, int situation, int energy) {
    if (plan_position < strategy.plan.size()) {
      move = strategy.plan[plan_position++];
      return;
    }
    move = resting_move;
    if (strategy.habits == nullptr) return;
    constexpr int attempts = 4;
    for (int attempt = 0; attempt < attempts; ++attempt) {
      dice = dice * 747796405U + 2891336453U;
      const Action action = strategy.habits->decks[situation][dice >> (32 - Habits::deck_bits)];
      if (character[action].cost() > energy) continue;
      move = brief_move(action, character);
      return;
    }
  }
  bool operator==(const Pilot&) const = default;
};

inline PerSide<Pilot> seeded_pilots(std::uint64_t seed) {
  const std::uint64_t dice = Random(seed).next();
  return {{.dice = static_cast<std::uint32_t>(dice)},
          {.dice = static_cast<std::uint32_t>(dice >> 32)}};
}

// The key that a pilot plays on this frame.
Key steer(Pilot& pilot, const Strategy& strategy, const State& state, const Matchup& matchup,
          Side side);

// Plays this many frames, or to the end of the round.
void play(State& state, PerSide<Pilot>& pilots, const Matchup& matchup,
          const PerSide<Strategy>& strategies, int frames);

}  // namespace icebreaker

// The sounds that a fight can call for. Each is a file of a design.
#pragma once

#include "simulator/sound/attack_book.hpp"

namespace icebreaker {

// An action's own sound has the action's number.
enum class Cue : std::uint8_t {
  light_hit = action_count,
  heavy_hit,
  guard,
  border,
  heartbeat,
  energy,
  music,
};
inline constexpr int cue_count = static_cast<int>(Cue::music) + 1;

constexpr Cue cue_of(Action action) { return static_cast<Cue>(action); }

// Its file's name, without ".wav".
constexpr std::string_view name_of(Cue cue) {
  constexpr std::array<std::string_view, cue_count - action_count> others{
      "HitA", "HitB", "WeakGuard", "BorderAlert", "Heartbeat", "EnergyCharge", "BGM0"};
  const int index = static_cast<int>(cue);
  return index < action_count ? action_names[index] : others[index - action_count];
}

// Whatever its letter case, spaces and underscores.
std::optional<Cue> cue_of_file_name(std::string_view name);
std::string file_name_of(Cue cue);

// How an action sounds when it starts.
enum class Sounding : std::uint8_t { silent, move, crouch, walk, fireball };

constexpr Sounding sounding_of(Action action) {
  if (is_fireball(action)) return Sounding::fireball;
  if (action == Action::crouch) return Sounding::crouch;
  if (action >= Action::forward_walk && action <= Action::back_step) return Sounding::walk;
  const bool is_jump = action >= Action::jump && action <= Action::back_jump;
  return is_jump || action >= Action::throw_a ? Sounding::move : Sounding::silent;
}

// Once it has begun, it is looped until it is stopped.
constexpr bool is_looped(Cue cue) {
  if (cue >= Cue::light_hit) return cue == Cue::music;
  const Sounding sounding = sounding_of(static_cast<Action>(cue));
  return sounding == Sounding::walk || sounding == Sounding::fireball;
}

// Those that are ever played, in order.
inline std::vector<Cue> played_cues() {
  std::vector<Cue> cues;
  for (int index = 0; index < cue_count; ++index) {
    const auto action = static_cast<Action>(index);
    if (index >= action_count || action == Action::landing ||
        sounding_of(action) != Sounding::silent)
      cues.push_back(static_cast<Cue>(index));
  }
  return cues;
}

}  // namespace icebreaker

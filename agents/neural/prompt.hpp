// All that the organisers' sample tells a language model of a frame, and the observation
// "prompt-1", which is made from that alone.
#pragma once

#include <vector>

#include "agents/neural/interface.hpp"
#include "agents/neural/move_tables.hpp"
#include "agents/prediction/forecast.hpp"

namespace icebreaker {

struct Prompt {
  struct Projectile {
    int damage = 0;
    Box box;
    int vx = 0;
    int vy = 0;
  };
  struct Player {
    int remaining_frames = 0;
    int hp = 0;
    Action action = Action::neutral;
    Stance stance = Stance::stand;
    Box body;
    int vx = 0;
    int vy = 0;
    int energy = 0;
    std::vector<Projectile> projectiles;
  };

  Player self;
  Player opponent;
  int frame = 0;  // As the server numbers it.
};

Prompt prompt_of(const State& shown, const Matchup& matchup, Side side);

// The moment at which an answer of 100 ms would be played, if both only hold their walk or guard.
// The facings, the ages of projectiles and the rest that a prompt leaves out are guessed.
void forecast_from(const Prompt& prompt, const Matchup& matchup, Side side, Forecast& forecast);

// The 41 names that the sample's model can answer with, as far as this fighter could use them. The
// guards are always among them, since it may have landed.
ActionMask commandable(const Fighter& fighter, const MaskTable& table);

// For an observation that is_of_shown_frame().
void encode_shown(Observation observation, const State& shown, const Matchup& matchup,
                  const MoveTables& tables, Side side, std::span<float> values);

}  // namespace icebreaker

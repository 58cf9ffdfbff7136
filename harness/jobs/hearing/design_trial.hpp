// How well a sound design lets a listener follow a fight: `blind` plays on it, and its beliefs are
// compared with what happened.
#pragma once

#include "harness/base/stats/intervals.hpp"
#include "harness/jobs/ladder/jobs.hpp"

namespace icebreaker {

// A place is right if the body's centre is no further off than this, in pixels, either way.
inline constexpr int near_enough = 10;

struct DesignTrialConfig : RatingConfig {
  static constexpr std::int64_t usual_games = 20;

  std::string against = "ppo";
};

// Each has a cluster for each game.
struct DesignTrial {
  Sample rounds_won;
  // Of the frames, those on which it was right about the opponent. Its silent poses count as one.
  Sample place;
  Sample action;
};

// Plays on the venue's design. Throws InputError or Interrupted.
DesignTrial try_design(DesignTrialConfig config, const JobControl& control = {});

}  // namespace icebreaker

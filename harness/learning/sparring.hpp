// A game under the ordinary referee, with a policy's decisions written down.
#pragma once

#include "agents/neural/policy.hpp"
#include "harness/lineup/entrant.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

// One side's round.
struct Trajectory {
  struct Step {
    ActionMask mask{};
    int action = 0;
    float chance = 0;
    float value = 0;
    int frame = 0;
    int frames = 0;  // Until the next step.
    int gain = 0;    // HP dealt less HP taken in that time.
    int taken = 0;
  };

  std::vector<Step> steps;
  std::vector<float> observations;  // A row for each step.
  int margin = 0;                   // Our HP less theirs at the end.
};

// A policy, or else one of our agents.
struct Sparrer {
  std::shared_ptr<const Policy> policy;
  bool recorded = false;
  const Entrant* entrant = nullptr;
};

// The first has P1's part, on a side that the seed picks. Returns its rounds, and then the second's
// if that is recorded. Throws InputError if an agent fails.
std::vector<Trajectory> spar(const Sparrer& first, const Sparrer& second, const Matchup& matchup,
                             std::uint64_t seed);

// One of these, and with this chance a rebalanced variant of it.
Matchup draw_matchup(const std::vector<Matchup>& matchups, double rebalanced_share, Random& random);

}  // namespace icebreaker

#include "agents/icebreaker/strength/handicap.hpp"

#include <cmath>

#include "agents/agent.hpp"

namespace icebreaker {

// The curves were chosen so that equal steps are about equally far apart in Elo.
Handicap Handicap::at(double strength) {
  if (strength >= full_strength) return {};
  const double skill = strength / full_strength;
  const double lack = 1 - skill;
  const double weakness = lack * (0.48 + 0.32 * lack);
  const double searching = std::max(0.0, 2 * skill - 1);
  return {.reaction_frames =
              static_cast<int>(std::lround((most_hidden_frames - hidden_frames) * weakness)),
          .search_share = searching * searching,
          .extra_noise = weakness,
          .hesitation = weakness * weakness,
          .pause_frames = 6 + 30 * weakness * weakness,
          .guard_share = 1 - weakness,
          .follow_ups = 0.5 + 4 * skill + 0.8 / lack};
}

}  // namespace icebreaker

#include "agents/style_reward.hpp"

namespace icebreaker {
namespace {

// Rushdown's pressure is counted on every frame, and the others' once for each blow.
constexpr std::array<StyleReward, archetype_names.size()> usual_style_rewards{{
    {},
    {Archetype::rushdown, 12, 8, 1.2},
    {Archetype::zoning, 30, 15, 8},
    {Archetype::grappling, 50, 20, 8},
}};

}  // namespace

Archetype read_archetype(Parameters& p, std::string help) {
  return static_cast<Archetype>(
      p.choice("archetype", {archetype_names.begin(), archetype_names.end()}, std::move(help)));
}

StyleReward StyleReward::read(Parameters& p) {
  StyleReward reward = usual_style_rewards[static_cast<std::size_t>(
      read_archetype(p, "a way of fighting that 7.1 scores, which it then seeks besides winning"))];
  p.use_in({reward.exists(), false});
  reward.feat = p.weight("feat_reward", reward.feat, {0, 100},
                         "HP that the archetype's long combo, projectile or throw is worth");
  reward.range =
      p.weight("range_reward", reward.range, {0, 40}, "HP that a second at its range is worth");
  reward.pressure = p.weight("pressure_reward", reward.pressure,
                             {0, reward.archetype == Archetype::rushdown ? 4.0 : 30.0},
                             "HP that a frame of cornering, an anti-air or a knock-down is worth");
  p.use_in({});
  return reward;
}

double StyleReward::of_frame(const PerSide<Fighter>& before, const State& after,
                             const Matchup& matchup, Side side) const {
  const StyleMerits merits = merits_of(archetype, before, after, matchup, side);
  return (merits.feat ? feat : 0) + (merits.at_range ? range / frames_per_second : 0) +
         (merits.pressure ? pressure : 0);
}

}  // namespace icebreaker

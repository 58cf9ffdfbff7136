#pragma once

#include "agents/neural/action_mask.hpp"
#include "agents/neural/attack_table.hpp"

namespace icebreaker {

// A matchup's motion data, laid out for masks and observations. Games that share one keep it in the
// processor's cache.
struct MoveTables {
  explicit MoveTables(const Matchup& matchup)
      : attacks{AttackTable(matchup.characters.p1), AttackTable(matchup.characters.p2)},
        masks{MaskTable(matchup.characters.p1), MaskTable(matchup.characters.p2)} {}

  PerSide<AttackTable> attacks;
  PerSide<MaskTable> masks;
};

}  // namespace icebreaker

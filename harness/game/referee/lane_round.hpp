// The middle and end of a Round, played in the vector lanes beside many others. It takes over once
// the first frame has been shown, and every result equals the Round's.
#pragma once

#include "harness/game/referee/lane_player.hpp"
#include "simulator/style.hpp"

namespace icebreaker {

struct LaneRound {
  // As for PackedPast. Call catch_up() on that next.
  LaneRound(const PackedRules& rules, std::vector<PerSide<Key>>& keys, int first_frame,
            PerSide<Seat*> seats, StyleTally* tally)
      : style(tally),
        players{{*seats.p1, Side::p1}, {*seats.p2, Side::p2}},
        past(rules, keys, first_frame) {}

  // A frame has three stages. The legs of each are played before the next.
  void take_answers(LegPlayer& legs) {
    legs.add(past.step({players.p1.key(past), players.p2.key(past)}));
  }
  void plan_forecasts(LegPlayer& legs);
  // Returns false if it cannot simply go on: a player waits, it is over, or it must leave the
  // lanes.
  bool announce();

  [[nodiscard]] RoundResult standing(const PackedGame& game) const {
    const int lowest = past.rules().matchup.knockouts ? 0 : INT16_MIN;
    return {{std::max<int>(game.game.fighters.p1.hp, lowest),
             std::max<int>(game.game.fighters.p2.hp, lowest)},
            game.game.frame};
  }

  StyleTally* style;  // Null unless it is wanted.
  bool is_over = false;
  bool has_room = true;
  PerSide<LanePlayer> players;
  PackedPast past;
};

}  // namespace icebreaker

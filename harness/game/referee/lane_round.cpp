#include "harness/game/referee/lane_round.hpp"

namespace icebreaker {
namespace {

void add_style(const PackedPast& past, StyleTally& style) {
  thread_local PerSide<Fighter> before;
  thread_local State after;
  after.frame = past.frame();
  for (const Side side : both_sides) {
    past.at(past.frame() - 1).unpack(side, before[side]);
    past.present().unpack(side, after.fighters[side]);
  }
  style.add_frame(before, after, past.rules().matchup);
}

}  // namespace

[[gnu::flatten]] void LaneRound::plan_forecasts(LegPlayer& legs) {
  const Matchup& matchup = past.rules().matchup;
  const auto& [p1, p2] = past.present().game.fighters;
  is_over =
      past.frame() >= matchup.round_frames || (matchup.knockouts && std::min(p1.hp, p2.hp) <= 0);
  has_room = past.present().has_room();
  if (style != nullptr) add_style(past, *style);
  if (is_over) return;
  players.p1.plan(past, legs);
  players.p2.plan(past, legs);
}

[[gnu::flatten]] bool LaneRound::announce() {
  if (is_over) {
    for (const Side side : both_sides) players[side].end_round(past);
    return false;
  }
  players.p1.observe(past);
  players.p2.observe(past);
  return has_room && !players.p1.waits() && !players.p2.waits();
}

}  // namespace icebreaker

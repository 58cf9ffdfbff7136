#include "harness/game/referee/lane_round.hpp"

#include <climits>

namespace icebreaker {
namespace {

[[gnu::noinline]] void add_style(const PackedPast& past, StyleTally& style) {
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

LaneRound::LaneRound(const PackedRules& rules, std::vector<PerSide<Key>>& keys, int first_frame,
                     PerSide<Seat*> seats, StyleTally* style)
    : round_frames_(rules.matchup.round_frames),
      lowest_hp_(rules.matchup.knockouts ? 0 : INT_MIN),
      style_(style),
      players{{*seats.p1, Side::p1}, {*seats.p2, Side::p2}},
      past(rules, keys, first_frame) {}

[[gnu::flatten]] void LaneRound::begin_frame(LegQueue& legs) {
  past.prefetch_frame(past.frame() + 1);
  past.prefetch_frame(past.frame() + 1 - hidden_frames);
  legs.add(past.step({players.p1.key(past), players.p2.key(past)}, this));
}

[[gnu::flatten]] bool LaneRound::take_leg(LegQueue& legs) {
  if (forecasts_due_ > 0) {
    --forecasts_due_;
  } else {
    const auto& [p1, p2] = past.present().game.fighters;
    is_over_ = past.frame() >= round_frames_ || std::min(p1.hp, p2.hp) <= lowest_hp_;
    has_room_ = past.present().has_room();
    if (style_ != nullptr) add_style(past, *style_);
    if (is_over_) {
      for (const Side side : both_sides) players[side].end_round(past);
      return true;
    }
    forecasts_due_ =
        int{players.p1.plan(past, legs, this)} + int{players.p2.plan(past, legs, this)};
  }
  if (forecasts_due_ > 0) return false;
  players.p1.observe(past);
  players.p2.observe(past);
  return true;
}

}  // namespace icebreaker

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
      players_{{*seats.p1, Side::p1}, {*seats.p2, Side::p2}},
      past_(rules, keys, first_frame) {}

[[gnu::flatten]] void LaneRound::begin_frame(LegQueue& legs) {
  past_.prefetch_frame(past_.frame());
  past_.prefetch_frame(past_.frame() + 1);
  past_.prefetch_frame(past_.frame() + 1 - hidden_frames);
  legs.add(past_.step({players_.p1.key(past_), players_.p2.key(past_)}, this));
}

[[gnu::flatten]] bool LaneRound::take_leg(LegQueue& legs) {
  if (forecasts_due_ > 0) {
    --forecasts_due_;
  } else {
    const auto& [p1, p2] = past_.present().game.fighters;
    is_over_ = past_.frame() >= round_frames_ || std::min(p1.hp, p2.hp) <= lowest_hp_;
    stays_ = !is_over_ && past_.present().has_room();
    if (style_ != nullptr) add_style(past_, *style_);
    if (is_over_) {
      for (const Side side : both_sides) players_[side].end_round(past_);
      return true;
    }
    forecasts_due_ =
        int{players_.p1.plan(past_, legs, this)} + int{players_.p2.plan(past_, legs, this)};
  }
  if (forecasts_due_ > 0) return false;
  players_.p1.observe(past_);
  players_.p2.observe(past_);
  return true;
}

}  // namespace icebreaker

#include "simulator/style.hpp"

#include <cstdlib>
#include <utility>

namespace icebreaker {
namespace {

// One fighter's frame.
struct Moment {
  const Fighter& self;
  const Fighter& before;
  const Fighter& foe;
  const Fighter& foe_before;
  Box foe_body;

  [[nodiscard]] int distance() const { return std::abs(self.x - foe.x); }
  [[nodiscard]] bool has_hit() const { return self.combo > before.combo; }
};

StyleMerits rushdown(const Moment& m) {
  return {m.self.combo >= 4 && m.before.combo < 4, m.distance() <= 210,
          m.foe_body.left <= 0 || m.foe_body.right >= stage_width};
}

StyleMerits grappling(const Moment& m) {
  const bool throws = m.self.action == Action::throw_a || m.self.action == Action::throw_b;
  return {throws && m.has_hit(), m.distance() <= 240,
          m.foe.stance == Stance::down && m.foe_before.stance != Stance::down};
}

StyleMerits zoning(const Moment& m) {
  const Action action = m.self.action;
  const bool fires = action == Action::stand_d_df_fa || action == Action::stand_d_df_fb ||
                     action == Action::stand_d_df_fc;
  return {fires && action != m.before.action, m.distance() >= 210,
          m.has_hit() && m.foe.stance == Stance::air};
}

struct Style {
  std::string_view character;
  std::array<std::string_view, 3> names;
  Archetype archetype;
};

constexpr std::array styles{
    Style{"GARNET", {"comboCount", "ProximityScore", "corneredFrames"}, Archetype::rushdown},
    Style{"LUD", {"throwScore", "ProximityScore", "hardKnockdownScore"}, Archetype::grappling},
    Style{"NEZ", {"ProjectileScore", "ProximityScore", "AntiAirCount"}, Archetype::zoning}};

const Style* style_of(std::string_view character) {
  const auto* found = std::ranges::find(styles, character, &Style::character);
  return found == styles.end() ? nullptr : found;
}

}  // namespace

Archetype archetype_of(std::string_view character) {
  const Style* style = style_of(character);
  return style == nullptr ? Archetype::none : style->archetype;
}

std::span<const std::string_view> style_names(std::string_view character) {
  const Style* style = style_of(character);
  if (style == nullptr) return {};
  return style->names;
}

StyleMerits merits_of(Archetype archetype, const PerSide<Fighter>& before, const State& after,
                      const Matchup& matchup, Side side) {
  const Fighter& foe = after.fighters[other(side)];
  const Moment moment{after.fighters[side], before[side], foe, before[other(side)],
                      foe.body(matchup.characters[other(side)])};
  switch (archetype) {
    case Archetype::rushdown: return rushdown(moment);
    case Archetype::zoning: return zoning(moment);
    case Archetype::grappling: return grappling(moment);
    case Archetype::none: break;
  }
  return {};
}

void StyleTally::add_frame(const PerSide<Fighter>& before, const State& after,
                           const Matchup& matchup) {
  constexpr int feat_points = 3;
  constexpr int range_points = 2;
  frames = after.frame;
  for (const Side side : both_sides) {
    const Archetype archetype = archetype_of(matchup.characters[side].name);
    if (archetype == Archetype::none) continue;
    const StyleMerits merits = merits_of(archetype, before, after, matchup, side);
    auto& [feats, range, pressure] = scores[side];
    if (merits.feat) feats += feat_points;
    if (merits.at_range) ++frames_at_range[side];
    if (merits.pressure) ++pressure;
    if (frames % frames_per_second != 0) continue;
    range += 2 * std::exchange(frames_at_range[side], 0) >= frames_per_second ? range_points
                                                                              : -range_points;
  }
}

StyleTracker::StyleTracker(const Matchup& matchup)
    : matchup_(matchup), previous_(opening_state(matchup).fighters) {}

void StyleTracker::observe(const State& state) {
  tally_.add_frame(previous_, state, matchup_);
  previous_ = state.fighters;
}

PerSide<StyleScores> StyleTracker::scores(int round) const {
  PerSide<StyleScores> given = tally_.scores;
  // Quirk: the first round alone is scaled to a full minute.
  if (round != 1 || tally_.frames == 0) return given;
  const double scale = static_cast<double>(competition_round_frames) / tally_.frames;
  for (const Side side : both_sides) {
    for (int& score : given[side]) score = static_cast<int>(score * scale);
  }
  return given;
}

}  // namespace icebreaker

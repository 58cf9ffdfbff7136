#include "agents/agent.hpp"

namespace icebreaker {

bool FrameData::correct(Matchup& matchup) const {
  bool changed = false;
  const auto learn = [&changed](auto& believed, auto shown) {
    changed = changed || believed != shown;
    believed = shown;
  };
  learn(matchup.round_frames, round_frames);
  learn(matchup.rules, rules);
  // A knock-out ends the round before its frame is shown, so no HP left means time mode.
  learn(matchup.knockouts, state.fighters.p1.hp > 0 && state.fighters.p2.hp > 0);
  for (const Side side : both_sides) {
    Sprite& sprite = matchup.characters[side].sprite;
    learn(sprite.width, sprites[side].width);
    learn(sprite.pivot, sprites[side].pivot);
    if (state.frame != 1) continue;
    const Fighter& first = state.fighters[side];
    learn(matchup.start_hp[side], first.hp);
    learn(sprite.start_offset[side],
          sprite.start_offset[side] + first.x - opening_state(matchup).fighters[side].x);
  }
  return changed;
}

}  // namespace icebreaker

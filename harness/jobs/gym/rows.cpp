// What the environments write into the caller's arrays.
#include <cstring>

#include "harness/jobs/gym/environments.hpp"

namespace icebreaker {

void Environments::write(int index, int reward, const Rows& rows) {
  Slot& slot = slots_[index];
  const Episode& episode = *slot.episode;
  const RoundResult seen = episode.rewarded();
  const bool knocked_out = episode.matchup().knockouts && std::min(seen.hp.p1, seen.hp.p2) == 0;
  const Termination ending = !episode.over() ? Termination::none
                             : knocked_out   ? Termination::knockout
                                             : Termination::time;
  const PerSide<StyleScores>& styles = episode.style().scores;
  const std::array<std::int32_t, 2>& kinds = slot.style_kinds;
  for (int player = 0; player < players_; ++player) {
    const std::size_t row = static_cast<std::size_t>(index) * players_ + player;
    const Side side = player == 0 ? episode.side() : other(episode.side());
    ActionMask& mask = slot.mask_use[player].offered;
    mask =
        episode.show(side, static_cast<std::byte*>(rows.observations) + row * observation_bytes());
    std::memcpy(rows.masks + row * action_count, mask.data(), mask.size());
    rows.facts[row] = {.reward = player == 0 ? reward : -reward,
                       .ending = ending,
                       .hp = seen.hp[side],
                       .opponent_hp = seen.hp[other(side)],
                       .frame = episode.frame(),
                       .side = static_cast<int>(side),
                       .opponent_id = slot.opponent_id,
                       .acts = episode.waits(side) ? 1 : 0,
                       .style_kinds = {kinds[player], kinds[1 - player]},
                       .style_scores = {styles[side], styles[other(side)]}};
  }
  if (LaneRound* round = slot.episode->lane_round();
      round != nullptr && players_ == 1 && !slot.is_new)
    slot.shortcut = {round, &round->player(episode.side()), &episode.setup().shared->tables,
                     rows.facts[index]};
}

// As write() would, for a player who waits.
void Environments::write_by_shortcut(int index, const Rows& rows) {
  Slot& slot = slots_[index];
  const auto& [round, player, tables, earlier] = slot.shortcut;
  const PackedPast& past = round->past();
  const auto side = static_cast<Side>(earlier.side);
  const RoundResult seen = round->standing(
      view_.interface.observation == Observation::data ? player->shown(past) : past.present());
  Facts& facts = rows.facts[index] = earlier;
  facts.hp = seen.hp[side];
  facts.opponent_hp = seen.hp[other(side)];
  facts.reward = slot.episode->collect_reward(facts.hp - facts.opponent_hp);
  facts.frame = past.frame();
  facts.acts = 1;
  if (const StyleTally* style = round->style())
    facts.style_scores = {style->scores[side], style->scores[other(side)]};
  const std::span values(static_cast<float*>(rows.observations) + index * observation_size_,
                         observation_size_);
  const ActionMask& mask = slot.mask_use[0].offered = player->show(past, *tables, values);
  std::memcpy(rows.masks + std::ptrdiff_t{index} * action_count, mask.data(), mask.size());
}

}  // namespace icebreaker

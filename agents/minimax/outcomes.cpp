#include "agents/minimax/outcomes.hpp"

#include <algorithm>
#include <limits>

namespace icebreaker {

Outcome outcome_of(Action move, const State& state, const Matchup& matchup, Side side, int frames,
                   Batch& batch) {
  // A walk or a guard is held long enough to show what it leads to.
  const auto held = [&](Action action, Side whose) {
    const bool is_guard = action >= Action::stand_guard && action <= Action::air_guard;
    const int length = !matchup.characters[whose][action].control ? 1
                       : is_guard || action == Action::stand      ? frames
                                                                  : frames / 4;
    return Move{action, static_cast<std::uint8_t>(length)};
  };
  const Side foe = other(side);
  // The first is to stand or fall idle, and no stance has more than a batch holds.
  const ActionList replies = affordable_actions(matchup.characters[foe], state.fighters[foe]);
  batch.fill(state, 0);
  for (int game = 0; game < std::ssize(replies); ++game)
    batch.set_pilot(game, foe, {.move = held(replies[game], foe)});
  const std::array plan{held(move, side)};
  PerSide<Strategy> strategies{};
  strategies[side].plan = plan;
  batch.play(strategies, frames);

  const Batch::Values ours = batch.hp(side);
  const Batch::Values theirs = batch.hp(foe);
  Outcome outcome{.worst = std::numeric_limits<int>::max()};
  for (int game = 0; game < std::ssize(replies); ++game) {
    const int dealt = state.fighters[foe].hp - theirs[game];
    const int swing = dealt - (state.fighters[side].hp - ours[game]);
    if (game == 0) outcome.unopposed = swing;
    if (dealt > 0)
      outcome.worst_when_damaging = std::min(swing, outcome.worst_when_damaging.value_or(swing));
    outcome.worst = std::min(outcome.worst, swing);
    outcome.mean += swing / static_cast<double>(replies.size());
  }
  return outcome;
}

}  // namespace icebreaker

#include "harness/game/referee/referee.hpp"

#include "harness/game/referee/round.hpp"

namespace icebreaker {
namespace {

// In time mode, `hp` follows the round that is being played.
void play_rounds(const GameSetup& setup, PerSide<Seat*> seats, Replay* replay, GameResult& result,
                 PerSide<int>& hp) {
  const Matchup& matchup = setup.matchup;
  const GameData game = game_data_for(matchup, setup.agent_names);
  for (const Side side : both_sides)
    seats[side]->begin_game(game, matchup, side, derive_seed(setup.seed, static_cast<int>(side)));
  for (int number = 1; number <= matchup.rounds; ++number) {
    Round round(matchup, seats,
                {.number = number,
                 .opening_seed = setup.opening_seed,
                 .replay = replay,
                 .result = &result,
                 .onlooker = setup.onlooker,
                 .generator = setup.generator});
    while (!round.over()) {
      round.step();
      if (matchup.knockouts) continue;
      for (const Side side : both_sides) hp[side] = round.present().fighters[side].hp;
    }
  }
  for (const Side side : both_sides) {
    seats[side]->end_game();
    for (Warning& warning : seats[side]->warnings()) result.warnings.push_back(std::move(warning));
    if (!result.effort[side].pressed_a_key) result.warnings.push_back({side, idle_deed});
  }
}

}  // namespace

GameResult play_game(const GameSetup& setup, PerSide<Seat*> seats, Replay* replay) {
  GameResult result;
  PerSide<int> hp{};
  try {
    play_rounds(setup, seats, replay, result, hp);
  } catch (const SeatFault& stopped) {
    forfeit(result, stopped.fault, static_cast<int>(result.rounds.size()), setup.matchup,
            hp[stopped.fault.side]);
  }
  return result;
}

void forfeit(GameResult& result, const Fault& fault, int finished, const Matchup& matchup,
             int hp_then) {
  result.fault = fault;
  if (fault.excused) finished = 0;
  result.rounds.resize(finished);
  if (std::ssize(result.styles) > finished) result.styles.resize(finished);
  if (fault.excused) return;
  // Time mode has no worst result, so it is a whole life below the player's worst so far.
  for (const RoundResult& round : result.rounds) hp_then = std::min(hp_then, round.hp[fault.side]);
  RoundResult lost{matchup.start_hp, matchup.round_frames};
  lost.hp[fault.side] = matchup.knockouts ? 0 : hp_then - competition_hp;
  result.forfeited_rounds = matchup.rounds - finished;
  result.rounds.resize(matchup.rounds, lost);
}

}  // namespace icebreaker

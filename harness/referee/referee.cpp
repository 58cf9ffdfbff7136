#include "harness/referee/referee.hpp"

#include "harness/referee/round.hpp"

namespace icebreaker {
namespace {

void play_rounds(const GameSetup& setup, PerSide<Seat*> seats, Replay* replay, GameResult& result) {
  const Matchup& matchup = setup.matchup;
  const GameData game = game_data_for(matchup, setup.agent_names);
  for (const Side side : both_sides)
    seats[side]->begin_game(game, matchup, side, derive_seed(setup.seed, static_cast<int>(side)));
  for (int number = 1; number <= matchup.rounds; ++number) {
    Round round(matchup, seats, {number, setup.opening_seed, replay, &result, setup.onlooker});
    while (!round.over()) round.step();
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
  try {
    play_rounds(setup, seats, replay, result);
  } catch (const SeatFault& stopped) {
    forfeit(result, stopped.fault, static_cast<int>(result.rounds.size()), setup.matchup);
  }
  return result;
}

void forfeit(GameResult& result, const Fault& fault, int finished, const Matchup& matchup) {
  result.fault = fault;
  result.forfeited_rounds = matchup.rounds - finished;
  result.rounds.resize(finished);
  if (std::ssize(result.styles) > finished) result.styles.resize(finished);
  RoundResult lost{matchup.start_hp, matchup.round_frames};
  lost.hp[fault.side] = matchup.knockouts ? 0 : -competition_hp;
  result.rounds.resize(matchup.rounds, lost);
}

}  // namespace icebreaker

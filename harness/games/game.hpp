// A game to be played, and what came of it.
#pragma once

#include "harness/catalogue/game_spec.hpp"
#include "harness/lineup/entrant.hpp"
#include "harness/referee/referee.hpp"

namespace icebreaker {

// All that decides a game, so that any worker on any machine plays it the same.
struct GameOrder {
  std::int64_t number = 0;
  PerSide<Entrant> entrants;
  PerSide<int> places{};  // In the run's list of entrants.
  GameSpec game;
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> opening_seed;
  bool keep_replay = false;
  bool varied = false;    // Its opening answers repeats, which the games of version 1 did not.
  bool ends_pair = true;  // If not, the next game is its twin, with the sides swapped.

  // The profile that this side plays by.
  [[nodiscard]] const AgentSpec& agent(Side side) const {
    return choose_agent(entrants[side].agent, entrants[side].by_league, game.characters[side],
                        is_speedrunning_opponent(entrants[other(side)].shown_name));
  }
};

// A fault leaves a game unscored, with no rounds, unless the strict referee made it a forfeit.
struct GameRecord {
  std::int64_t number = 0;
  GameResult result;
  std::string replay;       // The .dat file's bytes, if it was asked for. Not journalled.
  std::string notes;        // The same for its .notes file, if an agent explained itself.
  std::string code;         // The code_fingerprint of the program that played it, if that is known.
  bool journalled = false;  // It was played by an earlier run of the command.

  [[nodiscard]] bool forfeited() const { return result.fault && !result.rounds.empty(); }
};

// Such as "000012_icebreaker_jar-MctsAi_ZEN".
std::string file_stem(const GameOrder& order);

// Such as "jar:RHEA_PI lacks a class or library: ...".
std::string fault_text(const GameOrder& order, const GameRecord& record);

}  // namespace icebreaker

// A game to be played, and what came of it.
#pragma once

#include "harness/game/analysis/statistics.hpp"
#include "harness/game/referee/referee.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "harness/lineup/entrants/entrant.hpp"
#include "harness/runs/runner/file_hashes.hpp"

namespace icebreaker {

// How a game ended, for choosing those that are worth watching.
struct Notability {
  // Every scored game may be either side's worst, whoever won it.
  enum Kind : std::uint8_t { worst_for_p1, worst_for_p2, level, fault, kinds };
  // Rounds lost, rounds drawn, HP behind, and then how soon it lost or how late it won.
  using Severity = std::array<std::int64_t, 4>;
  using Bars = std::array<Severity, kinds>;

  explicit Notability(const GameResult& result);
  [[nodiscard]] bool passes(const Bars& bars) const;

  std::array<std::optional<Severity>, kinds> severities;  // For the kinds that it is of.
};

// All that decides a game, so that any worker on any machine plays it the same.
struct GameOrder {
  std::int64_t number = 0;
  PerSide<Entrant> entrants;
  PerSide<int> places{};  // In the run's list of entrants.
  GameSpec game;
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> opening_seed;
  bool keep_replay = false;
  bool keep_statistics = false;
  std::optional<Notability::Bars>
      highlight_bars;     // If it passes, its replay is kept as a highlight.
  bool varied = false;    // Its opening answers repeats, which the games of version 1 did not.
  bool ends_pair = true;  // If not, the next game is its twin, with the sides swapped.

  [[nodiscard]] bool speedruns(Side side) const {
    return is_speedrunning_opponent(entrants[other(side)].shown_name);
  }
  // The profile that this side plays by, if it is native.
  [[nodiscard]] const AgentSpec& agent(Side side) const {
    return entrants[side].profiles().agent_for(game.characters[side], speedruns(side));
  }
};

// A game with an excused fault is unscored, and has no rounds.
struct GameRecord {
  std::int64_t number = 0;
  GameResult result;
  std::string replay;  // The .dat file's bytes, if it was asked for. Not journalled.
  std::string notes;   // The same for its .notes file, if an agent explained itself.
  std::string code;    // The code_fingerprint of the program that played it, if that is known.
  std::optional<PerSide<FightStatistics>> statistics;  // If they were asked for, and it was scored.
  bool has_replay_file = false;                        // This run of the command wrote one.
  bool journalled = false;  // It was played by an earlier run of the command.
  // What a new game was played with. The journal has each file and character once.
  PerSide<FileHashes> loaded;
  PerSide<std::string> characters;

  [[nodiscard]] bool forfeited() const { return result.fault && !result.rounds.empty(); }
  [[nodiscard]] bool forfeited(std::size_t round) const {
    return round + result.forfeited_rounds >= result.rounds.size();
  }
};

// Such as "000012_icebreaker_jar-MctsAi_ZEN".
std::string file_stem(const GameOrder& order);

// Such as "jar:RHEA_PI lacks a class or library: ...".
std::string fault_text(const GameOrder& order, const GameRecord& record);

}  // namespace icebreaker

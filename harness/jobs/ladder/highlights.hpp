// The games of a run that are most worth watching: for each pairing and character, either agent's
// worst, the level ones and those with a fault. Memory does not grow with the number of games.
#pragma once

#include <map>

#include "harness/runs/runner/game.hpp"

namespace icebreaker {

// A small run shows this many games, if it has them.
inline constexpr int usual_games_shown = 24;

class Highlights {
 public:
  struct Game {
    GameOrder order;
    GameRecord record;
  };

  // In a run too large for a report to hold all that, games are told apart by pairing alone, or
  // else by the agent whose worst they are.
  Highlights(int entrants, std::int64_t pairings, std::int64_t characters);

  // What this game must pass to displace one of those that have been added.
  [[nodiscard]] Notability::Bars bars_for(const GameOrder& order) const;
  // Takes games in order of number. Returns those that are no longer highlights, and this one if it
  // is none but has a file.
  std::vector<Game> add(const GameOrder& order, const GameRecord& record);

  [[nodiscard]] const std::map<std::int64_t, Game>& games() const { return games_; }  // By number.
  // If so, each game that was worse for this side's agent, against that opponent and on that
  // character, is a highlight too.
  [[nodiscard]] bool is_among_worst(const GameOrder& order, Side side) const;

 private:
  enum class Grain : std::uint8_t { character, pairing, agent };
  using Group =
      std::tuple<Notability::Kind, int, int, std::string>;  // With agent, opponent and label.
  using Worst =
      std::multimap<Notability::Severity, std::int64_t, std::greater<>>;  // Games' numbers.

  [[nodiscard]] Group group_of(const GameOrder& order, int kind) const;
  [[nodiscard]] bool is_kept_as(const GameOrder& order, int kind) const;
  [[nodiscard]] bool is_kept(const GameOrder& order) const;

  Grain grain_;
  std::size_t per_group_;
  std::map<Group, Worst> groups_;
  std::map<std::int64_t, Game> games_;
};

}  // namespace icebreaker

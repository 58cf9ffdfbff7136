// The games of a run that are most worth watching: for each pairing, character and outcome, the
// worst losses. Memory does not grow with the number of games.
#pragma once

#include <map>

#include "harness/games/game.hpp"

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
  // else by their loser alone.
  Highlights(int entrants, std::int64_t pairings, std::int64_t characters);

  // What this game must pass to displace one of those that have been added.
  [[nodiscard]] Ending::Bars bars_for(const GameOrder& order) const;
  // Takes games in order of number. Returns the one that it displaces, or itself if it is no
  // highlight but has a file.
  std::optional<Game> add(const GameOrder& order, const GameRecord& record);

  // By number.
  [[nodiscard]] std::map<std::int64_t, const Game*> games() const;

 private:
  enum class Grain : std::uint8_t { character, pairing, loser };
  using Group = std::tuple<Ending::Kind, int, int, std::string>;    // With loser, winner and label.
  using Worst = std::multimap<std::int64_t, Game, std::greater<>>;  // By severity.

  [[nodiscard]] Group group_of(const GameOrder& order, Ending::Kind kind) const;

  Grain grain_;
  std::size_t per_group_;
  std::map<Group, Worst> groups_;
};

}  // namespace icebreaker

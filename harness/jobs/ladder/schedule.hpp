// Who plays whom, in which game and with which seed, as a function of the game's number.
#pragma once

#include "harness/game/referee/opening.hpp"
#include "harness/jobs/ladder/repeats.hpp"

namespace icebreaker {

// Two entrants, by their places in the run's list.
struct Pairing {
  int first = 0;
  int second = 0;
};

std::vector<Pairing> round_robin(int entrants);
// The first entrant against each of the others.
std::vector<Pairing> gauntlet(int entrants);

// Games come in pairs with the same character and opening, and sides swapped. Every pairing plays
// a pair before any plays its next, so a run that is cut short is still even.
struct Schedule {
  std::vector<Entrant> entrants;
  std::vector<Pairing> pairings;
  // Each pair of a pairing takes the next. The pairing's first entrant has P1's part, on either
  // side.
  std::vector<GameSpec> games;
  std::int64_t games_per_pairing = 0;
  std::uint64_t seed = 0;
  Openings openings = Openings::when_needed;
  // Where in `pairings` each group of latecomers begins. It plays after all that came before it, so
  // that their games keep their numbers.
  std::vector<int> cohort_starts;

  // `joined` has the number of entrants before each group came.
  void put_latecomers_last(const std::vector<int>& joined);

  [[nodiscard]] std::int64_t size() const { return games_per_pairing * std::ssize(pairings); }
  [[nodiscard]] GameOrder order(std::int64_t number) const;

  // How many games must have been played before it is known whether this one needs an opening.
  [[nodiscard]] std::int64_t games_needed(std::int64_t number) const;
  // Gives the game an opening if its pairing has repeated itself in those.
  void vary(GameOrder& order, const Repeats& repeats) const;

  // Every pairing of a cohort plays one pair in a lap.
  [[nodiscard]] bool ends_lap(std::int64_t number) const;

 private:
  struct Cohort {
    [[nodiscard]] std::int64_t games_per_lap() const { return 2 * std::ssize(pairings); }

    std::span<const Pairing> pairings;
    std::int64_t first_game = 0;
  };

  [[nodiscard]] Cohort cohort_of(std::int64_t number) const;
  [[nodiscard]] std::uint64_t opening_for(std::int64_t number) const;
};

// Each game, and after it the same with the parts exchanged if they are unlike. So no entrant of a
// round robin gains by its place in the list.
std::vector<GameSpec> both_ways(const std::vector<GameSpec>& games);

// As typed, with " #2" and so on after a repeat.
std::vector<std::string> labels_of(const std::vector<Entrant>& entrants);

}  // namespace icebreaker

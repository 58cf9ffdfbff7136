#include "harness/jobs/ladder/schedule.hpp"

#include <map>

#include "simulator/random.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

std::vector<Pairing> round_robin(int entrants) {
  std::vector<Pairing> pairings;
  for (int first = 0; first < entrants; ++first) {
    for (int second = first + 1; second < entrants; ++second) pairings.push_back({first, second});
  }
  return pairings;
}

std::vector<Pairing> gauntlet(int entrants) {
  std::vector<Pairing> pairings;
  for (int second = 1; second < entrants; ++second) pairings.push_back({0, second});
  return pairings;
}

void Schedule::put_latecomers_last(const std::vector<int>& joined) {
  auto rest = pairings.begin();
  for (const int present : joined) {
    rest = std::stable_partition(rest, pairings.end(),
                                 [&](const Pairing& pairing) { return pairing.second < present; });
    cohort_starts.push_back(static_cast<int>(rest - pairings.begin()));
  }
}

Schedule::Cohort Schedule::cohort_of(std::int64_t number) const {
  const auto next = std::ranges::upper_bound(cohort_starts, number / games_per_pairing);
  const int first = next == cohort_starts.begin() ? 0 : next[-1];
  const auto end = next == cohort_starts.end() ? std::ssize(pairings) : *next;
  return {std::span(pairings).subspan(first, end - first), first * games_per_pairing};
}

bool Schedule::ends_lap(std::int64_t number) const {
  const Cohort cohort = cohort_of(number);
  return (number - cohort.first_game + 1) % cohort.games_per_lap() == 0;
}

GameOrder Schedule::order(std::int64_t number) const {
  const Cohort cohort = cohort_of(number);
  const std::int64_t lap = (number - cohort.first_game) / cohort.games_per_lap();
  const std::int64_t in_lap = (number - cohort.first_game) % cohort.games_per_lap();
  // With an odd number of games, the last lap has one for each pairing.
  const bool single = 2 * lap + 1 == games_per_pairing;
  const Pairing& pairing = cohort.pairings[single ? in_lap : in_lap / 2];
  const bool swapped = !single && in_lap % 2 == 1;

  const GameSpec& game = games[lap % std::ssize(games)];
  GameOrder order{.number = number,
                  .places = {swapped ? pairing.second : pairing.first,
                             swapped ? pairing.first : pairing.second},
                  .game = swapped ? game.swapped() : game,
                  .seed = derive_seed(seed, number),
                  .ends_pair = single || swapped};
  order.entrants = {entrants[order.places.p1], entrants[order.places.p2]};
  const bool may_repeat = !order.entrants.p1.uses_seed() && !order.entrants.p2.uses_seed();
  if (openings == Openings::always || (openings == Openings::when_needed && may_repeat)) {
    order.opening_seed = opening_for(number);
  }
  return order;
}

std::int64_t Schedule::games_needed(std::int64_t number) const {
  if (openings != Openings::when_needed) return 0;
  const Cohort cohort = cohort_of(number);
  const std::int64_t checked =
      games_checked_before(number - cohort.first_game, cohort.games_per_lap() * std::ssize(games));
  return checked == 0 ? 0 : cohort.first_game + checked;
}

void Schedule::vary(GameOrder& order, const Repeats& repeats) const {
  order.varied = !order.opening_seed && repeats.any_within(games_needed(order.number));
  if (order.varied) order.opening_seed = opening_for(order.number);
}

std::uint64_t Schedule::opening_for(std::int64_t number) const {
  const Cohort cohort = cohort_of(number);
  return derive_seed(~seed, (number - cohort.first_game) / cohort.games_per_lap());
}

std::vector<GameSpec> both_ways(const std::vector<GameSpec>& games) {
  std::vector<GameSpec> all;
  for (const GameSpec& game : games) {
    for (const GameSpec& way : {game, game.swapped()}) {
      if (std::ranges::find(all, way) == all.end()) all.push_back(way);
    }
  }
  return all;
}

std::vector<std::string> labels_of(const std::vector<Entrant>& entrants) {
  std::map<std::string, int> seen;
  std::vector<std::string> labels;
  for (const Entrant& entrant : entrants) {
    const int count = ++seen[entrant.name()];
    labels.push_back(count == 1 ? entrant.name() : concat(entrant.name(), " #", count));
  }
  return labels;
}

}  // namespace icebreaker

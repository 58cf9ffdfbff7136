#include "harness/ladder/schedule.hpp"

#include <map>

#include "simulator/random.hpp"
#include "simulator/text.hpp"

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

GameOrder Schedule::order(std::int64_t number) const {
  const std::int64_t games_per_lap = 2 * std::ssize(pairings);
  const std::int64_t lap = number / games_per_lap;
  const std::int64_t in_lap = number % games_per_lap;
  // With an odd number of games, the last lap has one for each pairing.
  const bool single = 2 * lap + 1 == games_per_pairing;
  const Pairing& pairing = pairings[single ? in_lap : in_lap / 2];
  const bool swapped = !single && in_lap % 2 == 1;

  GameOrder order{.number = number,
                  .places = {swapped ? pairing.second : pairing.first,
                             swapped ? pairing.first : pairing.second},
                  .character = characters[lap % std::ssize(characters)],
                  .rebalance_seed = rebalance_seed,
                  .seed = derive_seed(seed, number)};
  order.entrants = {entrants[order.places.p1], entrants[order.places.p2]};
  const bool may_repeat = !order.entrants.p1.uses_seed() && !order.entrants.p2.uses_seed();
  if (openings == Openings::always || (openings == Openings::when_needed && may_repeat)) {
    order.opening_seed = derive_seed(~seed, lap);
  }
  return order;
}

std::vector<std::string> labels_of(const std::vector<Entrant>& entrants) {
  std::map<std::string, int> seen;
  std::vector<std::string> labels;
  for (const Entrant& entrant : entrants) {
    const int count = ++seen[entrant.typed];
    labels.push_back(count == 1 ? entrant.typed : concat(entrant.typed, " #", count));
  }
  return labels;
}

}  // namespace icebreaker

#include "harness/jobs/learning/parallel_games.hpp"

#include <atomic>
#include <numeric>

namespace icebreaker {

std::vector<int> longest_first(std::span<const TrainingGame> orders) {
  std::vector<int> sequence(orders.size());
  std::iota(sequence.begin(), sequence.end(), 0);
  // An entrant may search, a coach does, and self-play gives twice the steps.
  std::ranges::stable_sort(sequence, std::greater(), [&](int number) {
    const TrainingGame& order = orders[number];
    return std::tuple(order.second.entrant != nullptr, order.is_coached, order.second.recorded);
  });
  return sequence;
}

// The first games are dealt in turn. The rest go to whichever thread has room, so that the threads
// finish together.
std::vector<Rounds> play_on_threads(std::span<const TrainingGame> orders, Team& team) {
  constexpr int most_side_by_side = 48;
  const std::vector<int> sequence = longest_first(orders);
  const int count = static_cast<int>(orders.size());
  const int threads = team.threads();
  const int side_by_side = std::clamp(count / (2 * threads), 1, most_side_by_side);
  std::atomic<int> next = side_by_side * threads;
  std::vector<Rounds> results(count);
  team.play([&](int thread, Stepper::Worker& worker) {
    int claimed = 0;
    const auto claim = [&]() -> std::optional<int> {
      const int place = claimed < side_by_side ? thread + threads * claimed++ : next++;
      return place < count ? std::optional(sequence[place]) : std::nullopt;
    };
    try {
      play_training_games({orders, results, side_by_side, claim}, worker);
    } catch (...) {
      next = count;
      throw;
    }
  });
  return results;
}

}  // namespace icebreaker

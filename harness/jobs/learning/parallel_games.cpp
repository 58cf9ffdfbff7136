#include "harness/jobs/learning/parallel_games.hpp"

#include <mutex>
#include <numeric>

#include "harness/base/support/thread_pool.hpp"
#include "harness/jobs/learning/remote_games.hpp"

namespace icebreaker {
namespace {

// More would make the network no faster, and would not stay in the processor's cache.
constexpr int most_side_by_side = 12;

// Hands out fewer games at a time as fewer are left, so that the workers finish together. Those
// against an entrant go first, and in smaller lots, since a search may be very slow.
class GameQueue {
 public:
  GameQueue(std::span<const TrainingGame> orders, int workers)
      : orders_(orders), workers_(workers), sequence_(orders.size()), results_(orders.size()) {
    std::iota(sequence_.begin(), sequence_.end(), 0);
    const auto quick = std::ranges::stable_partition(
        sequence_, [&](int order) { return !orders[order].second.policy; });
    slow_count_ = static_cast<int>(sequence_.size() - quick.size());
  }

  template <class Play>
  void work(Play play, const std::function<void()>& first = {}) {
    try {
      if (first) first();
      for (std::span<const int> lot = claim(); !lot.empty(); lot = claim()) {
        std::vector<TrainingGame> chosen;
        for (const int order : lot) chosen.push_back(orders_[order]);
        std::vector<Rounds> played = play(chosen);
        for (std::size_t i = 0; i < lot.size(); ++i) results_[lot[i]] = std::move(played[i]);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      dealt_ = static_cast<int>(sequence_.size());
      throw;
    }
  }

  std::vector<Rounds>& results() { return results_; }

 private:
  std::span<const int> claim() {
    const std::scoped_lock lock(mutex_);
    const bool slow = dealt_ < slow_count_;
    const int left = (slow ? slow_count_ : static_cast<int>(sequence_.size())) - dealt_;
    const int lots = slow ? 2 * workers_ - 1 : workers_;
    const int count = std::min((left + lots - 1) / lots, most_side_by_side);
    dealt_ += count;
    return std::span(sequence_).subspan(dealt_ - count, count);
  }

  std::span<const TrainingGame> orders_;
  int workers_;
  std::vector<int> sequence_;
  std::vector<Rounds> results_;
  int slow_count_ = 0;
  int dealt_ = 0;
  std::mutex mutex_;
};

}  // namespace

std::vector<Rounds> play_training_games(std::span<const TrainingGame> orders,
                                        const Workers& workers,
                                        const std::function<void()>& meanwhile) {
  GameQueue queue(orders, workers.jobs + workers.ranks - 1);
  const int local = static_cast<int>(std::min<std::int64_t>(workers.jobs, std::ssize(orders) + 1));
  ThreadPool(local + workers.ranks - 1).run([&](int thread) {
    if (thread >= local) return queue.work(RemoteGames(thread - local + 1));
    queue.work([](std::span<const TrainingGame> lot) { return play_training_games(lot); },
               thread == 0 ? meanwhile : nullptr);
  });
  return std::move(queue.results());
}

}  // namespace icebreaker

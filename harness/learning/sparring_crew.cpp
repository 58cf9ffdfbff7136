#include "harness/learning/sparring_crew.hpp"

#include <future>
#include <mutex>
#include <numeric>

#include "harness/learning/remote_sparring.hpp"

namespace icebreaker {
namespace {

// More would make the network no faster, and would not stay in the processor's cache.
constexpr int most_side_by_side = 12;

// Hands out fewer bouts at a time as fewer are left, so that the workers finish together. Those
// against an entrant go first, and in smaller lots, since a search may be very slow.
class BoutDealer {
 public:
  BoutDealer(std::span<const Bout> bouts, int workers)
      : bouts_(bouts), workers_(workers), order_(bouts.size()), results_(bouts.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    const auto quick =
        std::ranges::stable_partition(order_, [&](int bout) { return !bouts[bout].second.policy; });
    slow_count_ = static_cast<int>(order_.size() - quick.size());
  }

  template <class Play>
  void work(Play play) {
    try {
      for (std::span<const int> lot = claim(); !lot.empty(); lot = claim()) {
        std::vector<Bout> chosen;
        for (const int bout : lot) chosen.push_back(bouts_[bout]);
        std::vector<Rounds> played = play(chosen);
        for (std::size_t i = 0; i < lot.size(); ++i) results_[lot[i]] = std::move(played[i]);
      }
    } catch (...) {
      stop();
      throw;
    }
  }

  void stop() {
    const std::scoped_lock lock(mutex_);
    dealt_ = static_cast<int>(order_.size());
  }

  std::vector<Rounds>& results() { return results_; }

 private:
  std::span<const int> claim() {
    const std::scoped_lock lock(mutex_);
    const bool slow = dealt_ < slow_count_;
    const int left = (slow ? slow_count_ : static_cast<int>(order_.size())) - dealt_;
    const int lots = slow ? 2 * workers_ - 1 : workers_;
    const int count = std::min((left + lots - 1) / lots, most_side_by_side);
    dealt_ += count;
    return std::span(order_).subspan(dealt_ - count, count);
  }

  std::span<const Bout> bouts_;
  int workers_;
  std::vector<int> order_;
  std::vector<Rounds> results_;
  int slow_count_ = 0;
  int dealt_ = 0;
  std::mutex mutex_;
};

}  // namespace

std::vector<Rounds> spar(std::span<const Bout> bouts, const Crew& crew,
                         const std::function<void()>& meanwhile) {
  BoutDealer dealer(bouts, crew.jobs + crew.ranks - 1);
  const auto here = [](std::span<const Bout> lot) { return spar(lot); };
  std::vector<std::future<void>> helpers;
  for (int job = 1; job < std::min<std::int64_t>(crew.jobs, std::ssize(bouts) + 1); ++job)
    helpers.push_back(std::async(std::launch::async, [&] { dealer.work(here); }));
  for (int rank = 1; rank < crew.ranks; ++rank) {
    helpers.push_back(
        std::async(std::launch::async, [&dealer, rank] { dealer.work(RemoteSparring(rank)); }));
  }
  try {
    if (meanwhile) meanwhile();
  } catch (...) {
    dealer.stop();
    throw;
  }
  dealer.work(here);
  for (std::future<void>& helper : helpers) helper.get();
  return std::move(dealer.results());
}

}  // namespace icebreaker

#include "harness/runs/runner/runner.hpp"

#include <condition_variable>
#include <mutex>
#include <thread>

#include "harness/base/support/interrupt.hpp"
#include "harness/runs/runner/cluster.hpp"
#include "harness/runs/runner/replay_folder.hpp"
#include "harness/runs/runner/run_identity.hpp"

namespace icebreaker {
namespace {

// How far the workers may run ahead of one slow game, each.
constexpr int lead_per_worker = 256;

// Hands out game numbers, and puts the results back in order.
class Dispatcher {
 public:
  Dispatcher(const GameRun& run, Journal& journal, int workers, RunIdentity* identity)
      : run_(run),
        journal_(journal),
        identity_(identity),
        lead_(std::int64_t{lead_per_worker} * workers) {
    journal_.read([&](GameRecord record) {
      accept(std::move(record));
      return !stopped_;
    });
    next_ = taken_;
    is_playing_ = true;
  }

  [[nodiscard]] bool has_work() const { return !stopped_ && taken_ < run_.games; }

  // Numbers up to 0 are this rank's jobs.
  void work(int rank, const Venue& venue) {
    try {
      const auto local = rank > 0 ? nullptr : std::make_unique<Worker>(venue);
      while (const std::optional<GameOrder> order = claim()) {
        GameRecord record = local ? local->play(*order) : play_on_rank(rank, venue, *order);
        // The replay goes first, so that a journalled game always has it.
        record.has_replay_file =
            keep_replay(order->keep_replay ? run_.replays : run_.highlights, *order, record)
                .has_value();
        finish(*order, std::move(record));
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (!error_) error_ = std::current_exception();
      stopped_ = true;
      progress_.notify_all();
    }
  }

  // Up to the end of the last pair that the journal has a game of. Returns how many it skipped.
  std::int64_t take_the_rest() {
    std::int64_t skipped = 0;
    const auto is_in_a_pair = [&] { return taken_ > 0 && !run_.order(taken_ - 1).ends_pair; };
    while (run_.skip && has_work() && (!waiting_.empty() || is_in_a_pair())) {
      run_.skip(run_.order(taken_++));
      ++skipped;
      take_waiting();
    }
    return skipped;
  }

  [[nodiscard]] std::int64_t result() const {
    if (error_) std::rethrow_exception(error_);
    return taken_;
  }

 private:
  std::optional<GameOrder> claim() {
    std::unique_lock lock(mutex_);
    progress_.wait(lock, [&] {
      next_ = std::max(next_, taken_);
      while (waiting_.contains(next_)) ++next_;
      return stopped_ || next_ >= run_.games ||
             (next_ < taken_ + lead_ && (!run_.needs || run_.needs(next_) <= taken_));
    });
    if (stopped_ || next_ >= run_.games) return std::nullopt;
    return run_.order(next_++);
  }

  void finish(const GameOrder& order, GameRecord record) {
    const std::scoped_lock lock(mutex_);
    identity_->admit(order, record);
    record.loaded = {};
    journal_.append(record);
    accept(std::move(record));
    progress_.notify_all();
  }

  void accept(GameRecord record) {
    if (record.number < taken_ || record.number >= run_.games) return;
    waiting_.emplace(record.number, std::move(record));
    take_waiting();
  }

  void take_waiting() {
    while (!stopped_ && !waiting_.empty() && waiting_.begin()->first == taken_) {
      const auto next = waiting_.extract(waiting_.begin());
      const GameOrder order = run_.order(taken_++);
      if (identity_ != nullptr && next.mapped().journalled && !is_playing_)
        identity_->recall(order, next.mapped(), {run_.replays, run_.highlights});
      stopped_ = !run_.take(order, next.mapped());
    }
  }

  const GameRun& run_;
  Journal& journal_;
  RunIdentity* identity_;  // Null if the journal is only being read.
  const std::int64_t lead_;
  std::mutex mutex_;
  std::condition_variable progress_;
  std::map<std::int64_t, GameRecord> waiting_;  // Finished ahead of an earlier game.
  std::int64_t taken_ = 0;
  std::int64_t next_ = 0;
  std::exception_ptr error_;
  bool is_playing_ = false;
  bool stopped_ = false;
};

}  // namespace

RunOutcome run_games(const GameRun& run, Journal& journal, const Venue& venue,
                     const Workers& workers) {
  RunIdentity identity(journal);
  Dispatcher dispatcher(run, journal, workers.jobs + workers.ranks - 1, &identity);
  if (std::vector<std::string> changes = identity.changes(venue); !changes.empty()) {
    const bool is_cut_short = dispatcher.has_work();
    const std::int64_t skipped = dispatcher.take_the_rest();
    return {dispatcher.result(), std::move(changes), is_cut_short, skipped};
  }
  if (dispatcher.has_work()) {
    std::vector<std::jthread> threads;
    threads.reserve(workers.jobs + workers.ranks);
    for (int rank = 1 - workers.jobs; rank < workers.ranks; ++rank) {
      threads.emplace_back([&, rank, token = StopScope::current()] {
        const StopScope scope(token);
        dispatcher.work(rank, venue);
      });
    }
  }
  return {dispatcher.result()};
}

void read_games(const GameRun& run, Journal& journal) {
  Dispatcher(run, journal, 1, nullptr).take_the_rest();
}

}  // namespace icebreaker

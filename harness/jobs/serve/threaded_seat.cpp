#include "harness/jobs/serve/threaded_seat.hpp"

#include <utility>

#include "harness/base/support/interrupt.hpp"

namespace icebreaker {

ThreadedSeat::ThreadedSeat(std::shared_ptr<Seat> seat, std::function<void()> while_waiting)
    : seat_(std::move(seat)),
      while_waiting_(std::move(while_waiting)),
      thread_([this] { make_calls(); }) {}

ThreadedSeat::~ThreadedSeat() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

void ThreadedSeat::begin_game(const GameData& game, const Matchup& matchup, Side side,
                              std::uint64_t seed) {
  game_ = game;
  matchup_ = matchup;
  // On the caller's thread, since a JVM that is started here must outlive ours.
  seat_->begin_game(game_, matchup_, side, seed);
}

void ThreadedSeat::begin_round() {
  post([this] { seat_->begin_round(); });
}

void ThreadedSeat::announce(const Announcement& announcement) {
  // A little under a frame, so that waiting for a late player never puts the clock back.
  constexpr std::chrono::milliseconds time_to_answer{1000 / frames_per_second};
  std::optional<State> present;
  if (announcement.present != nullptr) present = *announcement.present;
  std::shared_ptr<const SoundBlock> generated;
  if (announcement.generated != nullptr)
    generated = std::make_shared<SoundBlock>(*announcement.generated);
  due_ = Clock::now() + time_to_answer;
  {
    const std::scoped_lock lock(mutex_);
    frames_missed_ = std::exchange(is_thinking_, true) ? frames_missed_ + 1 : 0;
  }
  post([this, shown = announcement.shown, present, generated, missed = frames_missed_ > 0] {
    const Announcement copy{shown, present ? &*present : nullptr, generated.get()};
    missed ? seat_->miss(copy) : think(copy);
  });
}

Answer ThreadedSeat::answer() {
  wait_until(due_);
  const std::scoped_lock lock(mutex_);
  given_explanation_ = std::exchange(explanation_, {});
  given_belief_ = std::exchange(belief_, {});
  return {latest_.key, std::exchange(latest_.thought, std::nullopt), frames_missed_ > 0};
}

void ThreadedSeat::end_round(const RoundResult& result) {
  post([this, result] { seat_->end_round(result); });
}

void ThreadedSeat::end_game() {
  post([this] { seat_->end_game(); });
  wait_until(Clock::time_point::max());
}

void ThreadedSeat::post(std::function<void()> call) {
  {
    const std::scoped_lock lock(mutex_);
    calls_.push_back(std::move(call));
  }
  changed_.notify_all();
}

void ThreadedSeat::wait_until(Clock::time_point deadline) {
  constexpr std::chrono::milliseconds longest_sleep{2};
  for (bool is_done = false; !is_done && Clock::now() < deadline;) {
    {
      std::unique_lock lock(mutex_);
      is_done = changed_.wait_until(lock, std::min(deadline, Clock::now() + longest_sleep),
                                    [this] { return calls_.empty() || failure_; });
    }
    throw_if_interrupted();
    if (while_waiting_) while_waiting_();
  }
  const std::scoped_lock lock(mutex_);
  if (failure_) std::rethrow_exception(failure_);
}

void ThreadedSeat::make_calls() {
  std::unique_lock lock(mutex_);
  while (!failure_) {
    changed_.wait(lock, [this] { return is_closing_ || !calls_.empty(); });
    if (is_closing_) return;
    const std::function<void()> call = std::exchange(calls_.front(), {});
    lock.unlock();
    std::exception_ptr failure;
    try {
      call();
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    failure_ = failure;
    calls_.pop_front();
    changed_.notify_all();
  }
}

void ThreadedSeat::think(const Announcement& announcement) {
  seat_->announce(announcement);
  const Answer given = seat_->answer();
  std::string explanation = announcement.present != nullptr ? seat_->explain() : std::string();
  const std::scoped_lock lock(mutex_);
  latest_ = given;
  explanation_ = std::move(explanation);
  if (const State* belief = seat_->belief()) belief_ = *belief;
  is_thinking_ = false;
}

}  // namespace icebreaker

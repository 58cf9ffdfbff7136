#include "harness/base/support/thread_pool.hpp"

#include <algorithm>
#include <chrono>
#include <tuple>
#include <utility>

#include "harness/base/support/interrupt.hpp"

namespace icebreaker {
namespace {

using Clock = std::chrono::steady_clock;

// A core that sleeps loses its cache. So a thread first spins for as long as it has just worked,
// which covers the slowest share, and for as long as a quick caller takes between two jobs.
template <class Value>
void wait_while(const std::atomic<Value>& value, Value old, Clock::duration worked) {
  constexpr std::chrono::microseconds between_jobs{300};
  constexpr Clock::duration longest_spin = std::chrono::milliseconds(5);
  for (const auto end = Clock::now() + std::min(worked, longest_spin) + between_jobs;
       value == old && Clock::now() < end;)
    std::this_thread::yield();
  value.wait(old);
}

}  // namespace

ThreadPool::ThreadPool(int threads)
    : shares_(threads), threads_(std::make_unique<std::vector<std::jthread>>()) {
  try {
    for (int number = 1; number < threads; ++number)
      threads_->emplace_back([this, number] { serve(number); });
  } catch (...) {
    set_all(Stage::closed);
    throw;
  }
}

ThreadPool::~ThreadPool() {
  // A forked copy has no threads to join. It has done every share itself.
  if (getpid() != process_) std::ignore = threads_.release();
  set_all(Stage::closed);
}

void ThreadPool::set_all(Stage stage) {
  for (Share& share : shares_) {
    share.stage = stage;
    share.stage.notify_all();
  }
}

void ThreadPool::serve(int number) {
  const std::atomic<Stage>& stage = shares_[number].stage;
  while (stage != Stage::closed) {
    const auto began = Clock::now();
    do_if_offered(number);
    const Stage seen = stage;
    if (seen == Stage::idle || seen == Stage::taken) wait_while(stage, seen, Clock::now() - began);
  }
}

void ThreadPool::do_if_offered(int number) {
  Share& share = shares_[number];
  Stage expected = Stage::offered;
  if (!share.stage.compare_exchange_strong(expected, Stage::taken)) return;
  try {
    const StopScope scope(stop_);
    (*work_)(number);
  } catch (...) {
    share.error = std::current_exception();
  }
  share.stage = Stage::idle;
  share.stage.notify_all();
}

void ThreadPool::run(const std::function<void(int)>& work) {
  const auto began = Clock::now();
  work_ = &work;
  stop_ = StopScope::current();
  set_all(Stage::offered);
  for (int number = 0; number < std::ssize(shares_); ++number) do_if_offered(number);
  for (const Share& share : shares_) {
    if (share.stage == Stage::taken) wait_while(share.stage, Stage::taken, Clock::now() - began);
  }
  // None is kept, since an error of Python's holds all that its frames refer to.
  std::exception_ptr first;
  for (Share& share : shares_) {
    if (const std::exception_ptr error = std::exchange(share.error, nullptr); !first) first = error;
  }
  if (first) std::rethrow_exception(first);
}

}  // namespace icebreaker

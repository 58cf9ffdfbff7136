// The workers of a training run, as one process sees them: its own threads, and the other ranks.
//
// Every rank must make the same sums in the same order. A sum comes to the same bits on every rank,
// and again whenever there are as many threads and ranks.
#pragma once

#include <chrono>

#include "harness/game/referee/stepper.hpp"
#include "harness/runs/runner/runner.hpp"

namespace icebreaker {

// One part of the numbers from 0 up to a count.
struct Portion {
  Portion(std::int64_t count, std::int64_t part, std::int64_t parts)
      : first(static_cast<int>(count * part / parts)),
        size(static_cast<int>(count * (part + 1) / parts) - first) {}

  template <class T>
  [[nodiscard]] std::span<T> of(std::span<T> all) const {
    return all.subspan(first, size);
  }

  int first;
  int size;
};

class Team {
 public:
  // What limits its speed on many cores.
  struct Costs {
    std::chrono::duration<double> shared_time{};  // In work that is shared out.
    std::int64_t summed_bytes = 0;                // That each rank gives to the sums.
    std::int64_t sums = 0;
  };

  // Rank 0 has the threads, and every other rank is one more worker.
  explicit Team(const Workers& workers, int rank = 0);

  [[nodiscard]] const Workers& workers() const { return workers_; }
  [[nodiscard]] int size() const { return workers_.jobs + workers_.ranks - 1; }
  [[nodiscard]] int threads() const { return stepper_.threads(); }
  // Among all of the workers.
  [[nodiscard]] int number_of(int thread) const { return first_worker_ + thread; }
  [[nodiscard]] const Costs& costs() const { return costs_; }

  // Calls work(thread) for each of this process's threads, all at once.
  void run(const std::function<void(int)>& work);
  // The same, for games. Their policies need not outlive the call.
  void play(const std::function<void(int, Stepper::Worker&)>& work);

  // part(thread) has that thread's numbers. Thread 0's become the sums over all of the workers.
  void add_up(const std::function<std::span<float>(int)>& part);
  void add_across_ranks(std::span<float> values);
  void add_across_ranks(std::span<double> values);

 private:
  template <class Number>
  void exchange(std::span<Number> values);

  Workers workers_;
  int first_worker_;
  Stepper stepper_;
  Costs costs_;
};

}  // namespace icebreaker

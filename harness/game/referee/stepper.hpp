// Plays many games side by side, for environments and training alike. Each game goes on until a
// network has to choose in it, or until it is in the vector lanes, and then waits for others.
#pragma once

#include "harness/base/support/thread_pool.hpp"
#include "harness/game/referee/step_queue.hpp"

namespace icebreaker {

class Stepper {
 public:
  static constexpr int usual_side_by_side = 64;
  // With fewer games side by side, the scalar step is quicker.
  static constexpr int fewest_for_lanes = 12;
  struct Games {
    int first;
    int end;
    int side_by_side = usual_side_by_side;
  };

  // One thread's games. A game comes out the same whatever others it is played with.
  class alignas(128) Worker {
   public:
    // start(game) readies one, or returns false to leave it and the rest as they are.
    // play_on(game, queue) returns false if it has joined the queue instead of reaching its end,
    // and is then called again when its wait is over.
    template <class Start, class PlayOn>
    void play(Games games, Start start, PlayOn play_on) {
      try {
        take_turns(games, start, play_on);
      } catch (...) {
        queue_.abandon();
        throw;
      }
    }

    // For one game alone.
    template <class Game>
    void play(Game& game) {
      play(
          {0, 1}, [](int) { return true; },
          [&](int, StepQueue& queue) { return game.play_on(queue); });
    }

   private:
    void take_turns(Games games, auto& start, auto& play_on) {
      int waiting = 0;
      const auto resume = [&](int game) {
        queue_.turn_to(game);
        if (play_on(game, queue_)) --waiting;
      };
      for (int next = games.first; next < games.end || waiting > 0;) {
        if (next == games.end || waiting == games.side_by_side || queue_.has_full_batch()) {
          std::ranges::for_each(queue_.advance(), resume);
        } else if (start(next)) {
          ++waiting;
          resume(next++);
        } else {
          games.end = next;
        }
      }
    }

    StepQueue queue_;
  };

  // The caller's thread is one of them.
  explicit Stepper(int threads) : workers_(threads), pool_(threads) {}

  [[nodiscard]] int threads() const { return static_cast<int>(workers_.size()); }
  Worker& worker(int thread) { return workers_[thread]; }
  Worker& own_worker() { return workers_.front(); }
  // Calls work(thread, worker) for each, all at once. Thread 0 is the caller's.
  template <class Work>
  void run(Work work) {
    pool_.run([&](int thread) { work(thread, workers_[thread]); });
  }
  // The workers keep a batch for each policy that they have met.
  void forget_policies() { workers_ = std::vector<Worker>(workers_.size()); }

 private:
  std::vector<Worker> workers_;
  ThreadPool pool_;
};

}  // namespace icebreaker

// Plays many games side by side, for environments and training alike. Each game goes on until a
// network has to choose in it, and then one batch answers all that wait.
#pragma once

#include "harness/base/support/thread_pool.hpp"
#include "harness/game/referee/policy_seat.hpp"

namespace icebreaker {

class Stepper {
 public:
  static constexpr int usual_side_by_side = 32;
  struct Games {
    int first;
    int end;
    int side_by_side = usual_side_by_side;
  };

  // One thread's games. A game comes out the same whatever others it is played with.
  class alignas(128) Lane {
   public:
    // Numbers the games from `first`. start(game) readies one, or returns false to leave it and the
    // rest as they are. play_on(game, queue) returns false if a seat has joined the queue instead
    // of the game reaching its end, and is then called again with that seat answered.
    template <class Start, class PlayOn>
    void play(Games games, Start start, PlayOn play_on) {
      auto [first, end, side_by_side] = games;
      queue_.clear();  // A fault may have left it in use.
      waiting_.clear();
      const auto finishes = [&](int game) { return play_on(game, queue_); };
      for (int game = first; game < end || !waiting_.empty();) {
        for (; game < end && std::ssize(waiting_) < side_by_side; ++game) {
          if (!start(game)) {
            end = game;
          } else if (!finishes(game)) {
            waiting_.push_back(game);
          }
        }
        queue_.answer();
        std::erase_if(waiting_, finishes);
      }
    }

    // For one game alone.
    template <class Game>
    void play(Game& game) {
      play(
          {0, 1}, [](int) { return true; },
          [&](int, ChoiceQueue& queue) { return game.play_on(queue); });
    }

   private:
    ChoiceQueue queue_;
    std::vector<int> waiting_;
  };

  // The caller's thread is one of them.
  explicit Stepper(int threads) : lanes_(threads), pool_(threads) {}

  [[nodiscard]] int threads() const { return static_cast<int>(lanes_.size()); }
  Lane& lane(int thread) { return lanes_[thread]; }
  Lane& own_lane() { return lanes_.front(); }
  // Calls work(thread, lane) for each, all at once. Thread 0 is the caller's.
  template <class Work>
  void run(Work work) {
    pool_.run([&](int thread) { work(thread, lanes_[thread]); });
  }
  // The lanes keep a batch for each policy that they have met.
  void forget_policies() { lanes_ = std::vector<Lane>(lanes_.size()); }

 private:
  std::vector<Lane> lanes_;
  ThreadPool pool_;
};

}  // namespace icebreaker

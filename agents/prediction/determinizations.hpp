// Delay compensation, second half: determinizations, which are samples of the present.
//
// Our own keys are replayed exactly, the opponent's are drawn from its habits, and the samples
// that agree best with our undelayed control flag are kept.
#pragma once

#include <functional>

#include "agents/prediction/timeline.hpp"
#include "simulator/batch/batch.hpp"

namespace icebreaker {

class Determinizations {
 public:
  // The rules must outlive this.
  Determinizations(const BatchRules& rules, int batch_count);

  // The opponent's habits on a frame. They need last only until the next call.
  using HabitsOn = std::function<const Habits&(int frame)>;

  void draw(const Timeline& timeline, const HabitsOn& opponent_habits, Random& random);
  void draw(const Timeline& timeline, const Habits& opponent_habits, Random& random) {
    draw(
        timeline, [&](int /*frame*/) -> const Habits& { return opponent_habits; }, random);
  }

  [[nodiscard]] std::span<const Batch> batches() const { return batches_; }
  // The states in the first batch.
  [[nodiscard]] std::span<const State> examples() const { return examples_; }

 private:
  struct Sample {
    int batch;
    int game;
    int disagreement;
  };

  void draw_batch(int batch, const Timeline& timeline, const HabitsOn& opponent_habits,
                  Random& random);
  void keep_most_agreeing();
  void deal_samples(Side opponent, Random& random);

  std::vector<Batch> drawn_;
  std::vector<Sample> samples_;
  std::vector<Batch> batches_;
  std::vector<State> examples_;
};

}  // namespace icebreaker

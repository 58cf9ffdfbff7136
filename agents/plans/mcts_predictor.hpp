// Predicts MctsAi's moves. It is shown the same frames as we are, so running its rule on each of
// them tells what it is likely to have pressed in the frames that we cannot see yet.
#pragma once

#include "agents/mcts/sample_mcts.hpp"
#include "agents/prediction/timeline.hpp"
#include "simulator/rollout.hpp"

namespace icebreaker {

class MctsPredictor {
 public:
  // `share` of its moves are taken to follow the prediction. The timeline must outlive this.
  MctsPredictor(const Timeline& timeline, double share);

  // Call it on every frame.
  void observe(const Deadline& deadline, Random& random);
  // These habits, with the prediction for a hidden frame dealt in. It lasts until the next call.
  const Habits& habits_on(int frame, const Habits& usual);

 private:
  struct Prediction {
    int frame = -1;  // On which the answer is played.
    Action action = Action::stand;
  };
  static constexpr int kept = 32;

  const Timeline& timeline_;
  int cards_;
  Parameters no_parameters_{"", {}};
  SampleRule rule_{no_parameters_};
  std::array<Prediction, kept> predictions_{};
  Habits habits_;
};

}  // namespace icebreaker

// Proximal policy optimisation (Schulman and others, 2017). The last output is the value.
//
// The steps may come from slightly older weights. The clip is about the weights that an update
// starts from, and importance weights make up the difference (Hilton, Cobbe and Schulman, 2021).
#pragma once

#include "harness/jobs/learning/backend.hpp"
#include "harness/jobs/learning/backpropagation.hpp"
#include "harness/jobs/learning/training_games.hpp"

namespace icebreaker {

class PpoLearner {
 public:
  struct Step {
    std::span<const float> observation;
    ActionMask mask{};
    int action = 0;
    float chance = 0;      // When the update began.
    float importance = 1;  // That, over its chance when it was played.
    float advantage = 0;
    float returned = 0;
    bool is_taught = false;  // It is imitated, as far as it did better than expected.
  };
  using Steps = std::vector<Step>;

  struct Settings {
    double learning_rate = 0;
    double entropy_bonus = 0;
    double clip = 0;
    int epochs = 0;
    int batch = 0;
    std::uint64_t seed = 0;
    double weight_decay = 0;
  };
  struct Losses {
    double value = 0;
    double entropy = 0;
  };

  PpoLearner(const Layers& policy, Descent descent);

  [[nodiscard]] Layers policy() const { return optimiser_->policy(); }
  [[nodiscard]] std::string save() const { return optimiser_->save(); }
  void load(const std::string& saved);

  // The round's steps as the present weights see them, with their values written into the round.
  // They refer to its observations, and lack advantages and returns.
  void reconsider(Trajectory& round, Steps& steps);
  Losses update(Steps steps, const Settings& settings);

  // Writes the gradient of one step's loss with respect to the network's outputs.
  static Losses differentiate(const Step& step, std::span<const float> outputs,
                              const Settings& settings, std::span<float> slopes);

 private:
  const Matrix& forward(std::span<const Step> steps);
  Losses descend(std::span<const Step> batch, const Settings& settings);

  std::unique_ptr<GradientDescent> optimiser_;
  Backpropagation network_;
  Matrix observations_;
  Matrix slopes_;
};

}  // namespace icebreaker

// Proximal policy optimisation (Schulman and others, 2017). The last output is the value.
//
// It is data-parallel: each rank has a learner and rounds of its own, each thread takes a share of
// every batch, and their gradients are summed.
#pragma once

#include "harness/jobs/learning/arithmetic/backpropagation.hpp"
#include "harness/jobs/learning/gradient_descent.hpp"
#include "harness/jobs/learning/training_games.hpp"

namespace icebreaker {

class PpoLearner {
 public:
  struct Step {
    std::span<const float> observation;
    ActionMask mask{};
    int action = 0;
    float chance = 0;  // When it was played.
    float advantage = 0;
    float returned = 0;
    bool is_taught = false;  // It is imitated, as far as it did better than expected.
  };
  using Steps = std::vector<Step>;

  struct Returns {
    double discount = 1;  // Over a second.
    double gae_lambda = 1;
    double win_bonus = 0;
    double own_hp_weight = 1;
  };
  struct Settings {
    double learning_rate = 0;
    double entropy_bonus = 0;
    double clip = 0;
    int epochs = 0;
    int batch = 0;
    std::uint64_t seed = 0;
    double weight_decay = 0;
    Returns returns;
    // The loss has these actions' surprisals too, which lifts even those that are never tried.
    ActionMask encouraged{};
    float encouragement = 0;
  };
  struct Losses {
    double value = 0;
    double entropy = 0;
  };
  struct Update {
    std::int64_t steps = 0;  // Of all the ranks. Without any, nothing has changed.
    Losses mean_losses;
  };

  explicit PpoLearner(const OptimiserState& state);

  [[nodiscard]] Layers policy() const { return optimiser_.weights().layers(); }
  [[nodiscard]] OptimiserState state() const { return optimiser_.state(); }
  // So far, in this process.
  [[nodiscard]] std::int64_t multiply_adds() const;
  [[nodiscard]] std::int64_t gradient_steps() const { return optimiser_.steps(); }

  // Every rank calls it at once, with the rounds that it has played by the present weights.
  Update update(std::span<const Rounds> played, const Settings& settings, Team& team);

  // Adds the round's steps, by generalised advantage estimation (Schulman and others, 2016). They
  // refer to its observations.
  static void add_steps(const Trajectory& round, const Returns& returns, Steps& steps);
  // Writes the gradient of one step's loss with respect to the network's outputs.
  static Losses differentiate(const Step& step, std::span<const float> outputs,
                              const Settings& settings, std::span<float> slopes);

 private:
  using Batch = std::span<const Step* const>;

  // One thread's part of the work.
  struct alignas(128) Worker {
    void find_gradient(const RoundedNetwork& network, Batch share, const Settings& settings);

    Backpropagation backpropagation;
    Matrix observations;
    Matrix slopes;
    Losses sums;
  };

  void descend(Batch own_steps, double size, const Settings& settings, Team& team);

  GradientDescent optimiser_;
  RoundedNetwork network_;
  std::vector<Worker> workers_;
  Steps steps_;
};

}  // namespace icebreaker

// All that needs libtorch, behind plain types. It is a module that is loaded when first wanted, so
// that the rest of the program builds, starts and runs without it. For one thread.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "harness/jobs/learning/optimiser_state.hpp"

namespace icebreaker {

// Matrices are row by row, with a row for each step.
using Floats = std::span<const float>;

// Soft actor-critic for discrete actions (Christodoulou, 2019), at a fixed temperature.
class SacLearner {
 public:
  struct Steps {
    std::vector<float> observations;
    std::vector<std::int64_t> actions;
    std::vector<float> rewards;
    std::vector<float> next_observations;
    std::vector<float> goes_on;  // 0 where the round ended.
  };
  struct Settings {
    double learning_rate = 0;
    double discount = 0;
    double temperature = 0;
    double target_retention = 0;
  };
  struct Losses {
    double critic = 0;
    double entropy = 0;
  };

  SacLearner() = default;
  SacLearner(const SacLearner&) = delete;
  SacLearner& operator=(const SacLearner&) = delete;
  virtual ~SacLearner() = default;

  [[nodiscard]] virtual Layers policy() const = 0;
  [[nodiscard]] virtual std::string save() const = 0;
  virtual void load(const std::string& saved) = 0;
  virtual Losses update(const Steps& steps, const Settings& settings) = 0;
};

// Contrastive predictive coding (van den Oord, Li and Vinyals, 2018).
class CpcLearner {
 public:
  static constexpr int context_size = 32;
  static constexpr int steps_ahead = 10;

  CpcLearner() = default;
  CpcLearner(const CpcLearner&) = delete;
  CpcLearner& operator=(const CpcLearner&) = delete;
  virtual ~CpcLearner() = default;

  // `count` sequences of one length. From the first `seen` steps of each it tells the next ones
  // from the other sequences'. Returns the InfoNCE loss.
  virtual double update(Floats sequences, int count, int seen) = 0;
  // The context after each step of one sequence.
  [[nodiscard]] virtual std::vector<float> contexts(Floats sequence) const = 0;
};

class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  virtual void use_threads(int count) = 0;

  // These shapes with PyTorch's usual random weights.
  virtual Layers initialised(const Layers& shapes, std::uint64_t seed) = 0;
  virtual std::vector<float> forward(const Layers& layers, Floats input) = 0;
  // Adds Gaussian noise to a share of the weights and biases.
  virtual Layers mutated(const Layers& layers, double share, double deviation,
                         std::uint64_t seed) = 0;
  // Each weight of the first child comes from one parent, and the second's from the other.
  virtual std::pair<Layers, Layers> crossed(const Layers& first, const Layers& second,
                                            std::uint64_t seed) = 0;

  // PPO's checkpoints had it as libtorch's archive up to version 2.
  virtual OptimiserState read_optimiser(const std::string& archive, const Layers& shapes,
                                        Descent kind) = 0;
  // The two critics have the policy's shape.
  virtual std::unique_ptr<SacLearner> sac(const Layers& policy, std::uint64_t seed) = 0;
  virtual std::unique_ptr<CpcLearner> cpc(int observation_size, std::uint64_t seed) = 0;
};

[[nodiscard]] bool has_backend();
// Throws InputError if this build has none.
Backend& backend();

}  // namespace icebreaker

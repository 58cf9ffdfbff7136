#include "harness/jobs/learning/ppo_learner.hpp"

#include <cmath>
#include <numeric>

namespace icebreaker {
namespace {

// So many rows go forward and back while they are in the processor's cache.
constexpr std::size_t rows_at_once = 128;
constexpr double longest_gradient = 0.5;
// A step that has become far likelier since it was played counts no more than this.
constexpr float most_importance = 2;
// A taught step's loss is its surprisal, times this and its advantage up to a limit.
constexpr float imitation_weight = 0.5F;
constexpr float most_imitation = 2;
constexpr float least_chance = 1e-20F;

Policy::Chances chances_of(std::span<const float> outputs, const ActionMask& mask) {
  Policy::Chances chances;
  neural_kernels().softmax(outputs.data(), mask, 1, chances);
  return chances;
}

void normalise_advantages(PpoLearner::Steps& steps) {
  double sum = 0;
  double squares = 0;
  for (const PpoLearner::Step& step : steps) {
    sum += step.advantage;
    squares += step.advantage * step.advantage;
  }
  const auto count = static_cast<double>(steps.size());
  const double mean = sum / count;
  const double deviation = std::sqrt(std::max(0.0, squares / count - mean * mean));
  for (PpoLearner::Step& step : steps)
    step.advantage = static_cast<float>((step.advantage - mean) / (deviation + 1e-6));
}

}  // namespace

PpoLearner::PpoLearner(const Layers& policy, Descent descent)
    : optimiser_(backend().optimiser(policy, descent)), network_(policy) {}

void PpoLearner::load(const std::string& saved) {
  optimiser_->load(saved);
  network_.restart(policy());
}

const Matrix& PpoLearner::forward(std::span<const Step> steps) {
  observations_.reshape(static_cast<int>(steps.size()),
                        static_cast<int>(steps.front().observation.size()));
  for (int row = 0; row < observations_.rows(); ++row)
    std::ranges::copy(steps[row].observation, observations_[row].begin());
  return network_.forward(observations_);
}

void PpoLearner::reconsider(Trajectory& round, Steps& steps) {
  for (std::size_t first = 0; first < round.steps.size(); first += rows_at_once) {
    const std::size_t count = std::min(rows_at_once, round.steps.size() - first);
    for (std::size_t i = first; i < first + count; ++i)
      steps.push_back({round.observation(i), round.steps[i].mask, round.steps[i].action});
    const std::span<Step> added = std::span(steps).last(count);
    const Matrix& outputs = forward(added);
    for (int row = 0; row < outputs.rows(); ++row) {
      Step& step = added[row];
      Trajectory::Step& played = round.steps[first + row];
      step.chance = std::max(chances_of(outputs[row], step.mask)[step.action], least_chance);
      step.importance = std::min(step.chance / played.chance, most_importance);
      step.is_taught = played.is_taught;
      played.value = outputs[row].back();
    }
  }
}

PpoLearner::Losses PpoLearner::update(Steps steps, const Settings& settings) {
  normalise_advantages(steps);
  Random random(settings.seed);
  const std::size_t batches = std::max<std::size_t>(1, steps.size() / settings.batch);
  Losses total;
  for (int epoch = 0; epoch < settings.epochs; ++epoch) {
    for (int left = static_cast<int>(steps.size()); left > 1; --left)
      std::swap(steps[left - 1], steps[random.below(left)]);
    for (std::size_t batch = 0; batch < batches; ++batch) {
      const std::size_t first = batch * steps.size() / batches;
      const std::size_t end = (batch + 1) * steps.size() / batches;
      const Losses sums = descend(std::span(steps).subspan(first, end - first), settings);
      total = {total.value + sums.value, total.entropy + sums.entropy};
    }
  }
  const double count = static_cast<double>(steps.size()) * settings.epochs;
  return {total.value / count, total.entropy / count};
}

// Returns the sums of the steps' losses.
PpoLearner::Losses PpoLearner::descend(std::span<const Step> batch, const Settings& settings) {
  Losses sums;
  for (std::size_t first = 0; first < batch.size(); first += rows_at_once) {
    const std::span<const Step> steps =
        batch.subspan(first, std::min(rows_at_once, batch.size() - first));
    const Matrix& outputs = forward(steps);
    slopes_.reshape(outputs.rows(), outputs.columns());
    for (int row = 0; row < outputs.rows(); ++row) {
      const Losses losses = differentiate(steps[row], outputs[row], settings, slopes_[row]);
      sums = {sums.value + losses.value, sums.entropy + losses.entropy};
    }
    network_.backward(slopes_);
  }
  optimiser_->descend(network_.gradient(), {.scale = 1 / static_cast<double>(batch.size()),
                                            .longest_gradient = longest_gradient,
                                            .learning_rate = settings.learning_rate,
                                            .weight_decay = settings.weight_decay});
  network_.restart(policy());
  return sums;
}

// The loss is the value's squared error, less the clipped gain, less the bonus for entropy.
PpoLearner::Losses PpoLearner::differentiate(const Step& step, std::span<const float> outputs,
                                             const Settings& settings, std::span<float> slopes) {
  const Policy::Chances chances = chances_of(outputs, step.mask);
  const float chance = std::max(chances[step.action], least_chance);
  const float ratio = chance / step.chance;
  const bool clipped = step.advantage > 0 ? ratio > 1 + settings.clip : ratio < 1 - settings.clip;
  const float gain = step.is_taught
                         ? imitation_weight * std::clamp(step.advantage, 0.0F, most_imitation)
                     : clipped ? 0
                               : step.importance * ratio * step.advantage;
  const float mean_score =
      std::transform_reduce(chances.begin(), chances.end(), outputs.begin(), 0.0F);
  const auto bonus = static_cast<float>(settings.entropy_bonus);
  for (int i = 0; i < action_count; ++i)
    slopes[i] = chances[i] * (gain + bonus * (outputs[i] - mean_score));
  slopes[step.action] -= gain;
  const float error = outputs.back() - step.returned;
  slopes.back() = 2 * error;
  return {error * error, outputs[step.action] - std::log(chance) - mean_score};
}

}  // namespace icebreaker

#include "harness/jobs/learning/ppo_learner.hpp"

#include <cmath>
#include <numeric>

#include "harness/base/support/prefetch.hpp"

namespace icebreaker {
namespace {

// So many rows go forward and back at once. A block of their slopes just fits the nearest cache.
constexpr int rows_at_once = 224;
constexpr double longest_gradient = 0.5;
// A taught step's loss is its surprisal, times this and its advantage up to a limit.
constexpr float imitation_weight = 0.5F;
constexpr float most_imitation = 2;
constexpr float least_chance = 1e-20F;

// Returns how many steps all of the ranks have.
double normalise_advantages(PpoLearner::Steps& steps, Team& team) {
  std::array<double, 3> totals{static_cast<double>(steps.size())};
  auto& [count, sum, squares] = totals;
  for (const PpoLearner::Step& step : steps) {
    sum += step.advantage;
    squares += step.advantage * step.advantage;
  }
  team.add_across_ranks(totals);
  const double mean = sum / count;
  const double deviation = std::sqrt(std::max(0.0, squares / count - mean * mean));
  for (PpoLearner::Step& step : steps)
    step.advantage = static_cast<float>((step.advantage - mean) / (deviation + 1e-6));
  return count;
}

void encourage(const ActionMask& mask, std::span<const float> chances,
               const PpoLearner::Settings& settings, std::span<float> slopes) {
  float total = 0;
  for (int i = 0; i < action_count; ++i) {
    if ((mask[i] & settings.encouraged[i]) == 0) continue;
    slopes[i] -= settings.encouragement;
    total += settings.encouragement;
  }
  for (int i = 0; i < action_count; ++i) slopes[i] += total * chances[i];
}

}  // namespace

PpoLearner::PpoLearner(const OptimiserState& state)
    : optimiser_(state), network_(optimiser_.weights()) {}

std::int64_t PpoLearner::multiply_adds() const {
  std::int64_t total = optimiser_.multiply_adds();
  for (const Worker& worker : workers_) total += worker.backpropagation.multiply_adds();
  return total;
}

void PpoLearner::add_steps(const Trajectory& round, const Returns& returns, Steps& steps) {
  const std::size_t first = steps.size();
  steps.resize(first + round.steps.size());
  double next_value = std::clamp(round.margin, -1, 1) * returns.win_bonus / hp_per_value;
  double advantage = 0;
  for (std::size_t i = round.steps.size(); i-- > 0;) {
    const Trajectory::Step& step = round.steps[i];
    const double discount =
        std::pow(returns.discount, static_cast<double>(step.frames) / frames_per_second);
    const double reward = step.gain + (1 - returns.own_hp_weight) * step.taken + step.style;
    advantage = reward / hp_per_value + discount * (next_value + returns.gae_lambda * advantage) -
                step.value;
    steps[first + i] = {round.observation(i),
                        step.mask,
                        step.action,
                        step.chance,
                        static_cast<float>(advantage),
                        static_cast<float>(advantage + step.value),
                        step.is_taught};
    next_value = step.value;
  }
}

PpoLearner::Update PpoLearner::update(std::span<const Rounds> played, const Settings& settings,
                                      Team& team) {
  while (std::ssize(workers_) < team.threads())
    workers_.push_back({Backpropagation(optimiser_.weights().shapes())});
  steps_.clear();
  for (const Rounds& rounds : played) {
    for (const Trajectory& round : rounds) add_steps(round, settings.returns, steps_);
  }
  const double count = normalise_advantages(steps_, team);
  if (count == 0) return {};
  const int batches = std::max(1, static_cast<int>(count / settings.batch));
  std::vector<const Step*> order(steps_.size());
  std::iota(order.begin(), order.end(), steps_.data());
  Random random(derive_seed(settings.seed, team.number_of(0)));
  for (int epoch = 0; epoch < settings.epochs; ++epoch) {
    for (int left = static_cast<int>(order.size()); left > 1; --left)
      std::swap(order[left - 1], order[random.below(left)]);
    for (int batch = 0; batch < batches; ++batch)
      descend(Portion(std::ssize(order), batch, batches).of(Batch(order)), count / batches,
              settings, team);
  }
  std::array<double, 2> totals{};
  for (Worker& worker : workers_) {
    const Losses sums = std::exchange(worker.sums, {});
    totals = {totals[0] + sums.value, totals[1] + sums.entropy};
  }
  team.add_across_ranks(totals);
  const double passes = count * settings.epochs;
  return {static_cast<std::int64_t>(count), {totals[0] / passes, totals[1] / passes}};
}

// `size` counts the batch's steps on all of the ranks.
void PpoLearner::descend(Batch own_steps, double size, const Settings& settings, Team& team) {
  team.run([&](int thread) {
    const Portion share(std::ssize(own_steps), thread, team.threads());
    workers_[thread].find_gradient(network_, share.of(own_steps), settings);
  });
  const auto gradient_of = [&](int thread) -> LayerMatrices& {
    return workers_[thread].backpropagation.gradient();
  };
  for (std::size_t part = 0; part < gradient_of(0).parts().size(); ++part)
    team.add_up([&](int thread) { return gradient_of(thread).parts()[part].values(); });
  optimiser_.descend(gradient_of(0),
                     {.scale = 1 / size,
                      .longest_gradient = longest_gradient,
                      .learning_rate = settings.learning_rate,
                      .weight_decay = settings.weight_decay},
                     team);
  network_.round(optimiser_.weights());
}

void PpoLearner::Worker::find_gradient(const RoundedNetwork& network, Batch share,
                                       const Settings& settings) {
  constexpr int rows_ahead = 8;
  backpropagation.clear_gradient();
  const int chunks = (static_cast<int>(share.size()) + rows_at_once - 1) / rows_at_once;
  for (int chunk = 0; chunk < chunks; ++chunk) {
    const Batch steps = Portion(std::ssize(share), chunk, chunks).of(share);
    const int rows = static_cast<int>(steps.size());
    observations.reshape(rows, static_cast<int>(steps.front()->observation.size()));
    for (int row = 0; row < rows; ++row)
      std::ranges::copy(steps[row]->observation, observations[row].begin());
    const Matrix& outputs = backpropagation.forward(network, observations);
    slopes.reshape(rows, outputs.columns());
    for (int row = 0; row < rows; ++row) {
      // The next chunk's steps lie all over memory.
      const std::size_t next = &steps[row] - share.data() + rows;
      if (next + rows_ahead < share.size()) prefetch(*share[next + rows_ahead]);
      if (next < share.size()) prefetch_all(share[next]->observation);
      const Losses losses = differentiate(*steps[row], outputs[row], settings, slopes[row]);
      sums = {sums.value + losses.value, sums.entropy + losses.entropy};
    }
    backpropagation.backward(network, observations, slopes);
  }
}

// The loss is the value's squared error, less the clipped gain, less the bonus for entropy.
PpoLearner::Losses PpoLearner::differentiate(const Step& step, std::span<const float> outputs,
                                             const Settings& settings, std::span<float> slopes) {
  FloatBlock block;
  learning_kernels().softmax(outputs.data(), step.mask, block);
  const std::span chances = std::span(block.values).first<action_count>();
  const float chance = std::max(chances[step.action], least_chance);
  const float ratio = chance / std::max(step.chance, least_chance);
  const bool clipped = step.advantage > 0 ? ratio > 1 + settings.clip : ratio < 1 - settings.clip;
  const float gain = step.is_taught
                         ? imitation_weight * std::clamp(step.advantage, 0.0F, most_imitation)
                     : clipped ? 0
                               : ratio * step.advantage;
  const float mean_score =
      std::transform_reduce(chances.begin(), chances.end(), outputs.begin(), 0.0F);
  const auto bonus = static_cast<float>(settings.entropy_bonus);
  for (int i = 0; i < action_count; ++i)
    slopes[i] = chances[i] * (gain + bonus * (outputs[i] - mean_score));
  slopes[step.action] -= gain;
  if (settings.encouragement > 0) encourage(step.mask, chances, settings, slopes);
  const float error = outputs.back() - step.returned;
  slopes.back() = 2 * error;
  return {error * error, outputs[step.action] - std::log(chance) - mean_score};
}

}  // namespace icebreaker

// The arithmetic of learning: advantages, gradients and the forward pass.
#include <cmath>

#include "agents/evolved/brain.hpp"
#include "harness/jobs/learning/backend.hpp"
#include "harness/jobs/learning/ppo.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

TEST(Advantages, AreDiscountedByTimeAndEndInTheVictory) {
  Parameters parameters("", {{"discount", "0.5"}, {"gae_lambda", "1"}, {"win_bonus", "100"}});
  const Trajectory round{
      {{.value = 0.25, .frames = 120, .gain = -10}, {.frames = 60, .gain = 50}}, {}, 40};
  PpoLearner::Steps steps;
  PpoLearner::add_steps(round, PpoSettings(parameters).returns(), steps);
  EXPECT_FLOAT_EQ(steps[0].returned, -0.1F + 0.25F);
  EXPECT_FLOAT_EQ(steps[1].returned, 0.5F + 0.5F);
  EXPECT_FLOAT_EQ(steps[0].advantage, -0.1F);
}

TEST(Advantages, CountOurOwnHpByItsWeight) {
  Parameters parameters("", {{"own_hp_weight", "0.25"}});
  const Trajectory round{{{.frames = 60, .gain = 10, .taken = 40}}, {}, 0};
  PpoLearner::Steps steps;
  PpoLearner::add_steps(round, PpoSettings(parameters).returns(), steps);
  EXPECT_FLOAT_EQ(steps[0].returned, 0.5F - 0.1F);
}

// PPO's loss as its paper has it.
double ppo_loss(const PpoLearner::Step& step, std::span<const float> outputs,
                const PpoLearner::Settings& settings) {
  double total = 0;
  for (int i = 0; i < action_count; ++i) total += step.mask[i] * std::exp(double{outputs[i]});
  double entropy = 0;
  for (int i = 0; i < action_count; ++i) {
    const double chance = std::exp(double{outputs[i]}) / total;
    entropy -= step.mask[i] * chance * std::log(chance);
  }
  const double ratio = std::exp(double{outputs[step.action]}) / total / step.chance;
  const double gain =
      std::min(ratio * step.advantage,
               std::clamp(ratio, 1 - settings.clip, 1 + settings.clip) * step.advantage);
  return std::pow(outputs.back() - step.returned, 2) - gain - settings.entropy_bonus * entropy;
}

TEST(Backpropagation, GivesTheSlopeOfPposLossForEveryKindOfParameter) {
  Layers shapes = perceptron({70, 80, 20, action_count + 1});
  shapes[1].activation = Activation::tanh;
  Layers layers = filled(shapes);
  const PpoLearner::Settings settings{.entropy_bonus = 0.3, .clip = 0.2};
  Random random(1);
  Matrix inputs;
  inputs.reshape(12, 70);
  PpoLearner::Steps steps(inputs.rows());
  for (int row = 0; row < inputs.rows(); ++row) {
    for (float& input : inputs[row])
      input = static_cast<float>(random.between(-1, 1) * random.fraction());
    for (std::uint8_t& allowed : steps[row].mask) allowed = random.below(2);
    steps[row].mask[row] = 1;
  }
  const RoundedNetwork rounded((LayerMatrices(layers)));
  Backpropagation network(shapes);
  const Matrix& outputs = network.forward(rounded, inputs);
  Matrix slopes = outputs;
  for (int row = 0; row < inputs.rows(); ++row) {
    Policy::Chances chances{};
    neural_kernels().softmax(outputs[row].data(), steps[row].mask, 1, chances);
    // Ratios within the clip and past each end, with advantages of both signs.
    steps[row] = {{},
                  steps[row].mask,
                  row,
                  chances[row] * std::array{1.0F, 0.5F, 2.0F}[row % 3],
                  row % 2 == 0 ? 1.5F : -1.0F,
                  0.3F};
    PpoLearner::differentiate(steps[row], outputs[row], settings, slopes[row]);
  }
  network.backward(rounded, inputs, slopes);
  const Layers gradient = network.gradient().layers();

  const auto loss_with = [&](float& parameter, float change) {
    const float kept = std::exchange(parameter, parameter + change);
    Network::Scratch scratch;
    const Matrix& changed = Network(layers).forward(inputs, scratch);
    parameter = kept;
    double loss = 0;
    for (int row = 0; row < inputs.rows(); ++row)
      loss += ppo_loss(steps[row], changed[row], settings);
    return loss;
  };
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (const auto part : {&Layer::weights, &Layer::biases}) {
      double steepest = 0;
      for (int trial = 0; trial < 25; ++trial) {
        constexpr float nudge = 2e-4F;
        const int i = random.below(static_cast<int>((layers[layer].*part).size()));
        float& parameter = (layers[layer].*part)[i];
        const double slope =
            (loss_with(parameter, nudge) - loss_with(parameter, -nudge)) / (2 * nudge);
        EXPECT_NEAR((gradient[layer].*part)[i], slope, 0.01) << "layer " << layer;
        steepest = std::max(steepest, std::abs(slope));
      }
      EXPECT_GT(steepest, 0.1) << "layer " << layer;
    }
  }
}

TEST(Network, EqualsLibtorchAndGivesTheSameBitsOnEveryInstructionSet) {
  SKIP_UNLESS(has_backend(), "needs libtorch");
  Layers with_tanh = perceptron({143, 70, 56});
  with_tanh[0].activation = Activation::tanh;
  for (const Layers& shapes : {perceptron({174, 192, 128, 57}), with_tanh, blank_brain().layers}) {
    const Layers layers = filled(shapes);
    Random random(2);
    std::vector<float> input(layers[0].input_size());
    std::ranges::generate(
        input, [&] { return static_cast<float>(random.between(-1, 1) * random.fraction()); });
    Network::Scratch scratch;
    const Network scalar(layers, InstructionSet::scalar);
    const std::span<const float> output = scalar.forward(input, scratch);
    const std::vector<float> ours(output.begin(), output.end());
    EXPECT_THAT(ours,
                testing::Pointwise(testing::FloatNear(1e-5), backend().forward(layers, input)));
    for (const InstructionSet set : supported_instruction_sets())
      EXPECT_TRUE(std::ranges::equal(Network(layers, set).forward(input, scratch), ours))
          << name_of(set);
  }
}

}  // namespace
}  // namespace icebreaker

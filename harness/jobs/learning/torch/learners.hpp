// The learners. Only module.cpp includes them, since libtorch's headers take half a minute to
// compile.
#pragma once

#include <torch/serialize/archive.h>

#include <sstream>
#include <utility>

#include "harness/jobs/learning/torch/net.hpp"

namespace icebreaker {

using torch::optim::Adam;

inline std::string save_state(const Tensors& tensors, const Adam& optimiser) {
  torch::serialize::OutputArchive archive;
  optimiser.save(archive);
  for (std::size_t i = 0; i < tensors.size(); ++i)
    archive.write("tensor" + std::to_string(i), tensors[i].detach(), true);
  std::ostringstream bytes;
  archive.save_to(bytes);
  return bytes.str();
}

inline void load_state(const std::string& saved, const Tensors& tensors, Adam& optimiser) {
  torch::serialize::InputArchive archive;
  archive.load_from(saved.data(), saved.size());
  optimiser.load(archive);
  const torch::NoGradGuard no_gradients;
  for (std::size_t i = 0; i < tensors.size(); ++i) {
    Tensor stored;
    archive.read("tensor" + std::to_string(i), stored, true);
    tensors[i].copy_(stored);
  }
}

inline Tensor entropy_of(const Tensor& log_chances) {
  return -(log_chances.exp() * log_chances).sum(1).mean();
}

inline void descend(Adam& optimiser, const Tensor& loss) {
  optimiser.zero_grad();
  loss.backward();
  optimiser.step();
}

// By Muon's Newton-Schulz iteration.
inline Tensor orthogonalised(const Tensor& values) {
  if (values.size(0) > values.size(1)) return orthogonalised(values.t()).t();
  constexpr int iterations = 5;
  constexpr std::array coefficients{3.4445, -4.775, 2.0315};
  Tensor x = values / (values.norm() + 1e-12);
  for (int i = 0; i < iterations; ++i) {
    const Tensor gram = x.mm(x.t());
    x = x.addmm(gram.addmm(gram, gram, coefficients[1], coefficients[2]), x, coefficients[0]);
  }
  return x;
}

class TorchDescent : public GradientDescent {
 public:
  TorchDescent(const Layers& policy, Descent kind) : net_(policy), optimiser_(net_.parameters()) {
    for (std::size_t layer = 0; kind == Descent::muon && layer + 1 < policy.size(); ++layer)
      momenta_.push_back(torch::zeros_like(net_.parameters()[2 * layer]));
  }

  [[nodiscard]] Layers policy() const override { return net_.layers(); }
  [[nodiscard]] std::string save() const override {
    return save_state(joined(net_.parameters(), momenta_), optimiser_);
  }
  void load(const std::string& saved) override {
    load_state(saved, joined(net_.parameters(), momenta_), optimiser_);
  }

  void descend(Layers gradient, const Settings& settings) override {
    Tensors slopes;
    for (const Layer& layer : gradient) {
      slopes.push_back(matrix(layer.weights, layer.outputs));
      slopes.push_back(matrix(layer.biases, layer.outputs));
    }
    double squares = 0;
    for (const Tensor& part : slopes) squares += part.view(-1).dot(part.view(-1)).item<double>();
    const double scale = std::min(settings.scale, settings.longest_gradient / std::sqrt(squares));
    for (std::size_t i = 0; i < slopes.size(); ++i)
      net_.parameters()[i].mutable_grad() = slopes[i].mul_(scale);
    for (std::size_t layer = 0; layer < momenta_.size(); ++layer)
      muon_step(net_.parameters()[2 * layer], momenta_[layer], settings);
    set_learning_rate(optimiser_, settings.learning_rate);
    optimiser_.step();
    for (const Tensor& parameter : net_.parameters()) parameter.mutable_grad().reset();
  }

 private:
  // It takes the gradient away, so that Adam passes these weights by.
  static void muon_step(const Tensor& weights, const Tensor& momentum, const Settings& settings) {
    constexpr double retention = 0.9;
    constexpr double step_size = 0.8;  // The root mean square of a weight's step, over the rate.
    const torch::NoGradGuard no_gradients;
    const Tensor gradient = std::exchange(weights.mutable_grad(), {});
    momentum.mul_(retention).add_(gradient);
    const double rate = settings.learning_rate;
    weights.mul_(1 - rate * settings.weight_decay);
    weights.sub_(orthogonalised(gradient.add(momentum, retention)),
                 rate * step_size * std::sqrt(std::max(weights.size(0), weights.size(1))));
  }

  Net net_;
  Adam optimiser_;
  Tensors momenta_;  // Of each layer that Muon moves.
};

class Sac : public SacLearner {
 public:
  explicit Sac(const Layers& policy)
      : actor_(policy),
        critics_{Net(actor_.shapes()), Net(actor_.shapes())},
        targets_{Net(critics_[0].layers()), Net(critics_[1].layers())},
        optimiser_(joined(actor_.parameters(), both(critics_))) {}

  [[nodiscard]] Layers policy() const override { return actor_.layers(); }
  [[nodiscard]] std::string save() const override { return save_state(everything(), optimiser_); }
  void load(const std::string& saved) override { load_state(saved, everything(), optimiser_); }

  Losses update(const Steps& steps, const Settings& settings) override {
    set_learning_rate(optimiser_, settings.learning_rate);
    const auto count = std::ssize(steps.actions);
    const Tensor observations = matrix(steps.observations, count);
    const Tensor target = backed_up(steps, settings);
    const Tensor first = critics_[0](observations);
    const Tensor second = critics_[1](observations);
    const Tensor actions = matrix(steps.actions, count);
    const Tensor critic_loss = torch::mse_loss(first.gather(1, actions), target) +
                               torch::mse_loss(second.gather(1, actions), target);
    const Tensor log_chances = actor_(observations).log_softmax(1);
    const Tensor worth = soft_value(log_chances, torch::min(first, second).detach(), settings);
    descend(optimiser_, critic_loss - worth.mean());

    const torch::NoGradGuard no_gradients;
    const Tensors learned = both(critics_);
    const Tensors trailing = both(targets_);
    for (std::size_t i = 0; i < learned.size(); ++i)
      trailing[i].lerp_(learned[i], 1 - settings.target_retention);
    return {critic_loss.item<double>() / 2, entropy_of(log_chances).item<double>()};
  }

 private:
  static Tensors both(const std::array<Net, 2>& nets) {
    return joined(nets[0].parameters(), nets[1].parameters());
  }
  [[nodiscard]] Tensors everything() const {
    return joined(joined(actor_.parameters(), both(critics_)), both(targets_));
  }

  static Tensor soft_value(const Tensor& log_chances, const Tensor& worths,
                           const Settings& settings) {
    return (log_chances.exp() * (worths - settings.temperature * log_chances)).sum(1, true);
  }

  [[nodiscard]] Tensor backed_up(const Steps& steps, const Settings& settings) const {
    const torch::NoGradGuard no_gradients;
    const auto count = std::ssize(steps.actions);
    const Tensor next = matrix(steps.next_observations, count);
    const Tensor value = soft_value(actor_(next).log_softmax(1),
                                    torch::min(targets_[0](next), targets_[1](next)), settings);
    return matrix(steps.rewards, count) + settings.discount * matrix(steps.goes_on, count) * value;
  }

  Net actor_;
  std::array<Net, 2> critics_;
  std::array<Net, 2> targets_;
  Adam optimiser_;
};

class Cpc : public CpcLearner {
 public:
  explicit Cpc(int observation_size)
      : observation_size_(observation_size),
        encoder_(perceptron({observation_size, hidden_size, hidden_size, code_size})),
        heads_(perceptron({context_size, steps_ahead * code_size})),
        gru_{random_parameter({gates * context_size, code_size}, context_size),
             random_parameter({gates * context_size, context_size}, context_size),
             random_parameter({gates * context_size}, context_size),
             random_parameter({gates * context_size}, context_size)},
        optimiser_(joined(joined(encoder_.parameters(), heads_.parameters()), gru_)) {}

  double update(Floats sequences, int count, int seen) override {
    const Tensor steps = matrix(sequences, count).view({count, -1, observation_size_});
    const Tensor codes = encoder_(steps.narrow(1, 0, seen + steps_ahead));
    const Tensor context = summarise(codes.narrow(1, 0, seen)).select(1, seen - 1);
    const Tensor predicted = heads_(context).view({count, steps_ahead, code_size}).transpose(0, 1);
    // For each step ahead, how well each sequence's prediction fits each sequence's future.
    const Tensor fits =
        torch::bmm(predicted, codes.narrow(1, seen, steps_ahead).permute({1, 2, 0}));
    const Tensor loss = -fits.log_softmax(2).diagonal(0, 1, 2).mean();
    descend(optimiser_, loss);
    return loss.item<double>();
  }

  [[nodiscard]] std::vector<float> contexts(Floats sequence) const override {
    const torch::NoGradGuard no_gradients;
    return floats_of(summarise(encoder_(matrix(sequence, 1).view({1, -1, observation_size_}))));
  }

 private:
  static constexpr int hidden_size = 256;
  static constexpr int code_size = 64;
  static constexpr int gates = 3;

  [[nodiscard]] Tensor summarise(const Tensor& codes) const {
    return std::get<0>(torch::gru(codes, torch::zeros({1, codes.size(0), context_size}), gru_,
                                  /*has_biases=*/true, /*num_layers=*/1, /*dropout=*/0,
                                  /*train=*/true, /*bidirectional=*/false, /*batch_first=*/true));
  }

  int observation_size_;
  Net encoder_;
  Net heads_;
  Tensors gru_;
  Adam optimiser_;
};

}  // namespace icebreaker

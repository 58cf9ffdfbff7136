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

// Under which an optimiser keeps a parameter's state: its address, which older releases write as
// text.
template <class Key = std::remove_reference_t<decltype(std::declval<Adam>().state())>::key_type>
Key key_of(const Tensor& parameter) {
  if constexpr (std::is_pointer_v<Key>) {
    return parameter.unsafeGetTensorImpl();
  } else {
    return c10::str(parameter.unsafeGetTensorImpl());
  }
}

// It holds the weights, Muon's momentum for each layer that it moves, and Adam's state for the
// rest.
inline OptimiserState optimiser_in(const std::string& archive, const Layers& shapes, Descent kind) {
  const Net weights(shapes);
  const Net momenta(shapes);
  const Net squares(shapes);
  Adam adam(weights.parameters());
  Tensors stored = weights.parameters();
  const torch::NoGradGuard no_gradients;
  for (const Tensor& values : joined(momenta.parameters(), squares.parameters())) values.zero_();
  for (std::size_t layer = 0; kind == Descent::muon && layer + 1 < shapes.size(); ++layer)
    stored.push_back(momenta.parameters()[2 * layer]);
  load_state(archive, stored, adam);
  std::int64_t steps = 0;
  for (std::size_t i = 0; i < weights.parameters().size(); ++i) {
    const auto found = adam.state().find(key_of(weights.parameters()[i]));
    if (found == adam.state().end()) continue;
    const auto& state = static_cast<const torch::optim::AdamParamState&>(*found->second);
    momenta.parameters()[i].copy_(state.exp_avg());
    squares.parameters()[i].copy_(state.exp_avg_sq());
    steps = state.step();
  }
  return {kind, weights.layers(), momenta.layers(), squares.layers(), steps};
}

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

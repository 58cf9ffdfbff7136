// A trained policy: a score for each of the 56 actions, and perhaps the position's value.
#pragma once

#include <functional>

#include "agents/neural/controls.hpp"
#include "agents/neural/network.hpp"
#include "agents/neural/weights.hpp"

namespace icebreaker {

// A value of 1 is a lead of this many HP.
inline constexpr double hp_per_value = 100;

// A weights file's "actions": the stepping, with a suffix unless the mask is as usual for it. Only
// `moves` usually has one, since in Gym-FightingICE an action is just a name for some keys.
std::string actions_name(std::string_view stepping, std::optional<bool> masked);

// Once it plays it never changes, so threads may share it.
class Policy {
 public:
  using Chances = std::array<float, action_count>;
  struct Opinion {
    Chances chances;  // In the order of gym_actions.
    float value = 0;
  };

  // From a batch's observations to its scores, which last until that thread's next call.
  using Forward = std::function<const Matrix&(const Matrix&)>;

  // Throws InputError, calling the weights by `name`, if they are no policy that we can play.
  Policy(const Weights& weights, const std::string& name,
         InstructionSet set = best_instruction_set());
  explicit Policy(const NamedText& file) : Policy(parse_weights(file), file.name) {}

  // Batches then use this in place of the exact forward pass, as a trainer's do.
  void approximate_by(Forward forward) { approximation_ = std::move(forward); }

  [[nodiscard]] Interface interface() const { return interface_; }
  [[nodiscard]] bool has_value() const { return has_value_; }

  // Whether it chooses only among the actions that stance and energy allow.
  [[nodiscard]] bool is_masked() const { return masked_; }
  // The game, with the sprites that the weights know in place of blank ones.
  [[nodiscard]] GameData with_known_sprites(GameData game) const;

  // At temperature 0 the best action has every chance. The mask must allow one.
  Opinion consider(std::span<const float> observation, const ActionMask& mask, double temperature,
                   Network::Scratch& scratch) const;

 private:
  friend class PolicyBatch;

  void interpret(std::span<const float> scores, const ActionMask& mask, double temperature,
                 Opinion& opinion) const;

  Interface interface_;
  Network network_;
  Forward approximation_;
  bool has_value_;
  bool masked_;
  Sprites sprites_;
};

// Positions that a policy considers together. Each gets the opinion that it would get alone.
class PolicyBatch {
 public:
  // The policy must outlive this.
  explicit PolicyBatch(const Policy& policy, double temperature = 1)
      : policy_(policy), temperature_(temperature) {}

  [[nodiscard]] bool is_for(const Policy& policy, double temperature) const {
    return &policy == &policy_ && temperature == temperature_;
  }
  [[nodiscard]] int size() const { return static_cast<int>(masks_.size()); }
  void clear() { masks_.clear(); }
  // Returns the row for its observation, which lasts until the next call.
  std::span<float> add(const ActionMask& mask);
  // The same, for one that finds its mask as it writes the row.
  template <class Write>
  void add_with(Write write) {
    const std::span<float> row = add({});
    masks_.back() = write(row);
  }
  void evaluate();

  [[nodiscard]] std::span<const float> observation(int row) const { return observations_[row]; }
  [[nodiscard]] const ActionMask& mask(int row) const { return masks_[row]; }
  [[nodiscard]] const Policy::Opinion& opinion(int row) const { return opinions_[row]; }

 private:
  const Policy& policy_;
  double temperature_;
  Matrix observations_;
  std::vector<ActionMask> masks_;
  std::vector<Policy::Opinion> opinions_;
  Network::Scratch scratch_;
};

}  // namespace icebreaker

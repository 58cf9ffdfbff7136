// How far an opponent plays like our networks, learned from its choices.
//
// Each choice is taken to come from our own network, from the rival one, or from the opponent's
// habits. Either network may be softened, so that it also plays what it seldom would. The shares
// are fitted by online expectation-maximisation.
#pragma once

#include "agents/neural/policy.hpp"
#include "agents/parameters.hpp"
#include "simulator/rollout.hpp"

namespace icebreaker {

class OpponentMixture {
 public:
  using Deck = std::array<Action, Habits::deck_size>;

  enum class Model : std::uint8_t { own_network, rival_network, habits };

  struct Settings {
    double policy_share;
    double softened_share;
    double mixture_rate;
  };
  static Settings read_settings(Parameters& parameters);

  // The opponent's character must outlive this.
  OpponentMixture(const Character& character, const Settings& settings, bool has_rival)
      : character_(character), shares_(settings), rival_share_(has_rival ? 0.5 : 0) {}

  // Learns from a move that gave up control, given what each model expected. `rival` is null if
  // there is none.
  void weigh(Action chosen, const Policy::Chances& own, const Policy::Chances* rival,
             const Deck& habits);

  // Which makes the opponent's next choice.
  [[nodiscard]] Model draw_model(Random& dice) const;
  // A choice by that network, or by its softened policy.
  Action draw(const Policy::Chances& network, Random& dice) const;

  // The share of its choices that the networks explain without being softened.
  [[nodiscard]] double policy_match() const {
    return shares_.policy_share * (1 - shares_.softened_share);
  }

 private:
  const Character& character_;
  Settings shares_;
  double rival_share_;  // Of the networks' share.
};

}  // namespace icebreaker

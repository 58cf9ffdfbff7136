// How far an opponent plays like our own network, learned from its choices.
//
// Each choice is taken to come from one of three models: the network, a softened policy that also
// plays what the network seldom would, or the opponent's habits. Their shares are fitted by online
// expectation-maximisation.
#pragma once

#include "agents/neural/policy.hpp"
#include "agents/parameters.hpp"
#include "simulator/rollout.hpp"

namespace icebreaker {

class OpponentMixture {
 public:
  using Deck = std::array<Action, Habits::deck_size>;

  struct Settings {
    double policy_share;
    double softened_share;
    double mixture_rate;
  };
  static Settings read_settings(Parameters& parameters);

  // The opponent's character must outlive this.
  OpponentMixture(const Character& character, const Settings& settings)
      : character_(character), shares_(settings) {}

  // Learns from a move that gave up control, given what the network and the habits expected.
  void weigh(Action chosen, const Policy::Chances& network, const Deck& habits);

  [[nodiscard]] bool follows_network(Random& dice) const {
    return dice.fraction() < shares_.policy_share;
  }
  // A choice by the network or by the softened policy.
  Action draw(const Policy::Chances& network, Random& dice) const;

  // The share of its choices that the network itself explains.
  [[nodiscard]] double policy_match() const {
    return shares_.policy_share * (1 - shares_.softened_share);
  }

 private:
  const Character& character_;
  Settings shares_;
};

}  // namespace icebreaker

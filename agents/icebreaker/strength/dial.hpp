// The strength at which it plays: as it was set, or whatever keeps the fight close.
#pragma once

#include "agents/agent.hpp"
#include "agents/parameters.hpp"

namespace icebreaker {

class StrengthDial {
 public:
  explicit StrengthDial(Parameters& parameters);

  // An adaptive dial goes on from here.
  void set(int strength);
  // Call it on every frame. The lead is ours, as a share of the HP that a round begins with.
  void observe(double lead);

  [[nodiscard]] double strength() const { return strength_; }
  [[nodiscard]] bool is_at_full() const { return !adapts_ && strength_ >= full_strength; }

 private:
  bool adapts_;
  double level_;  // The opponent's strength, as far as it can tell.
  double strength_;
};

}  // namespace icebreaker

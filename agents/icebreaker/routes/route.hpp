// A line of our own moves, each planned for one state.
#pragma once

#include <optional>
#include <vector>

#include "simulator/state.hpp"

namespace icebreaker {

// Of all but the frame, HP and keys.
std::uint64_t digest_of(const State& state, int pixels_alike = 1);

struct Route {
  struct Step {
    // Whether this is the state that it was planned for.
    [[nodiscard]] bool fits(const State& state) const;

    Action move;
    int frame;
    std::uint64_t digest;
  };

  [[nodiscard]] std::vector<Action> moves(std::size_t first = 0) const;
  [[nodiscard]] bool is_worth(double least_gain) const {
    return !steps.empty() && (gain >= least_gain || knocks_out);
  }
  [[nodiscard]] bool leads_on_from(const State& state) const {
    return next < steps.size() && steps[next].fits(state);
  }
  // Takes the next step, if it was planned for this state.
  std::optional<Action> follow(const State& state);

  std::vector<Step> steps;
  int end_frame = 0;
  int damage = 0;   // Less what we take.
  double gain = 0;  // That, ahead of the pace and less the cost of its gaps.
  bool knocks_out = false;
  std::size_t next = 0;  // The first step not yet taken.
};

}  // namespace icebreaker

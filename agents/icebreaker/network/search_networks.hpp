#pragma once

#include <optional>

#include "agents/neural/policy.hpp"

namespace icebreaker {

struct SearchNetworks {
  Policy own;
  // Only the opponent follows it. One network is a narrow player, and the best reply to that alone
  // is wide open to the moves that it has stopped making.
  std::optional<Policy> rival;
};

}  // namespace icebreaker

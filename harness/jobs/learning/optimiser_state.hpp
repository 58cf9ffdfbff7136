#pragma once

#include "agents/neural/layer.hpp"

namespace icebreaker {

enum class Descent : std::uint8_t {
  adam,  // Kingma and Ba, 2015.
  // Jordan and others, 2024: the hidden layers' weights follow their momentum, with each of its
  // singular values brought near 1. The rest is left to Adam.
  muon,
};

// All that an optimiser knows. Moments that are left empty are zeros.
struct OptimiserState {
  Descent kind = Descent::adam;
  Layers weights;
  Layers momenta;
  Layers squares;  // Adam's second moments.
  std::int64_t steps = 0;
};

}  // namespace icebreaker

// What a policy that is written in Python is shown, and how its actions are played.
#pragma once

#include "agents/neural/controls.hpp"
#include "harness/game/referee/picture.hpp"

namespace icebreaker {

struct View {
  // As Python names them. Throws InputError for any others.
  static View named(std::string_view observation, std::string_view stepping);

  [[nodiscard]] std::string_view observation_name() const;
  [[nodiscard]] std::string_view stepping_name() const {
    return stepping_names[static_cast<int>(interface.stepping)];
  }
  [[nodiscard]] std::size_t observation_bytes() const {
    return is_picture ? display_shape.size() : size_of(interface.observation) * sizeof(float);
  }

  // What a choice is made from.
  struct Scene {
    const Controls& controls;
    const State& present;  // Only a picture is of this.
    const Matchup& matchup;
    const MoveTables& tables;
    Side side;
  };
  // Writes the observation, which is floats or a picture's bytes, and returns the mask if a choice
  // is wanted.
  ActionMask show(const Scene& scene, void* observation) const;

  Interface interface;
  bool is_picture = false;
};

}  // namespace icebreaker

// Opponents who never attack, which self-play would never meet.
#pragma once

#include "harness/jobs/learning/training_games.hpp"

namespace icebreaker {

// Each asks for one action on every frame. They are policies, so that they play in the lanes.
inline std::vector<TrainingPlayer> passive_players() {
  constexpr float certain = 50;
  std::vector<TrainingPlayer> players;
  for (const Action action : {Action::stand, Action::stand, Action::crouch, Action::crouch_guard,
                              Action::stand_guard, Action::back_step, Action::back_jump}) {
    Layer layer{.inputs = size_of(Observation::data), .outputs = action_count};
    layer.weights.resize(std::size_t{action_count} * layer.inputs);
    layer.biases.resize(action_count);
    layer.biases[gym_number_of(action)] = certain;
    players.push_back(
        TrainingPlayer::of({std::string(observation_names[static_cast<int>(Observation::data)]),
                            std::string(stepping_names[static_cast<int>(Stepping::every_frame)]),
                            {layer}},
                           false));
  }
  return players;
}

}  // namespace icebreaker

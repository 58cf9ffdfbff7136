#include "agents/neural/interface.hpp"

#include "agents/neural/data_observation.hpp"
#include "agents/neural/present_observation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

int size_of(Observation observation) {
  constexpr std::array sizes{data_observation_size, present_observation_size,
                             present_2_observation_size, present_2_observation_size};
  return sizes[static_cast<int>(observation)];
}

Interface interface_named(std::string_view observation, std::string_view stepping) {
  return {static_cast<Observation>(position_of(observation, observation_names, "observation")),
          static_cast<Stepping>(position_of(stepping, stepping_names, "stepping"))};
}

}  // namespace icebreaker

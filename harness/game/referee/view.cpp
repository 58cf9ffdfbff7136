#include "harness/game/referee/view.hpp"

#include "simulator/error.hpp"

namespace icebreaker {

View View::named(std::string_view observation, std::string_view stepping) {
  // Those of Observation, in its order, and then the picture.
  constexpr std::array<std::string_view, 4> names{"data", "present", "present-2", "display"};
  if (observation.ends_with("-1")) observation.remove_suffix(2);
  const int chosen = position_of(observation, names, "observation");
  const bool picture = names[chosen] == "display";
  return {{picture ? Observation::data : static_cast<Observation>(chosen),
           static_cast<Stepping>(position_of(stepping, stepping_names, "stepping"))},
          picture};
}

std::string_view View::observation_name() const {
  return is_picture ? "display-1" : observation_names[static_cast<int>(interface.observation)];
}

ActionMask View::show(const Scene& scene, void* observation) const {
  if (is_picture) {
    draw_fight(scene.present, scene.matchup, scene.side, display_shape,
               std::span(static_cast<std::uint8_t*>(observation), display_shape.size()));
    return scene.tables.masks[scene.side].affordable(scene.present.fighters[scene.side]);
  }
  scene.controls.encode(
      std::span(static_cast<float*>(observation), size_of(interface.observation)));
  return scene.controls.wants_action() ? scene.controls.mask() : ActionMask{};
}

}  // namespace icebreaker

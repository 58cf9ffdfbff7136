// What a policy is shown, and how its actions are played.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace icebreaker {

enum class Observation : std::uint8_t { data, present, present_2 };
inline constexpr std::array<std::string_view, 3> observation_names{"data-1", "present-1",
                                                                   "present-2"};
int size_of(Observation observation);

enum class Stepping : std::uint8_t {
  every_frame,  // Gym-FightingICE's NoFrameskip.
  frameskip,    // Its Frameskip.
  long_guards,  // Frameskip, with ButcherPudge's 49-frame guards.
  moves,        // MoveRunner's.
};
inline constexpr std::array<std::string_view, 4> stepping_names{"every-frame", "frameskip",
                                                                "long-guards", "moves"};

struct Interface {
  Observation observation = Observation::data;
  Stepping stepping = Stepping::frameskip;

  [[nodiscard]] bool needs_forecasts() const {
    return observation != Observation::data || stepping == Stepping::moves;
  }
};

// From the names above. Throws InputError for any other.
Interface interface_named(std::string_view observation, std::string_view stepping);

}  // namespace icebreaker

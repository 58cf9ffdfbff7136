// What a policy is shown, and how its actions are played.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace icebreaker {

enum class Observation : std::uint8_t { data, present, present_2, prompt };
inline constexpr std::array<std::string_view, 4> observation_names{"data-1", "present-1",
                                                                   "present-2", "prompt-1"};
// If not, it is of the predicted present.
constexpr bool is_of_shown_frame(Observation observation) {
  return observation == Observation::data || observation == Observation::prompt;
}
int size_of(Observation observation);

enum class Stepping : std::uint8_t {
  every_frame,     // Gym-FightingICE's NoFrameskip.
  frameskip,       // Its Frameskip.
  long_guards,     // Frameskip, with ButcherPudge's 49-frame guards.
  moves,           // MoveRunner's.
  command_center,  // The sample language-model bot's: whenever no keys are queued.
};
inline constexpr std::array<std::string_view, 5> stepping_names{
    "every-frame", "frameskip", "long-guards", "moves", "command-center"};

struct Interface {
  Observation observation = Observation::data;
  Stepping stepping = Stepping::frameskip;

  [[nodiscard]] bool needs_forecasts() const {
    return !is_of_shown_frame(observation) || stepping == Stepping::moves;
  }
};

// From the names above. Throws InputError for any other.
Interface interface_named(std::string_view observation, std::string_view stepping);

}  // namespace icebreaker

// An agent that plays by sound. It takes a BlindFrame, and has no way to read any other.
#pragma once

#include <memory>

#include "agents/blind/blind_frame.hpp"

namespace icebreaker {

// Something that its user should know, since it cannot play well meanwhile.
enum class HearingTrouble : std::uint8_t { no_design, silence, other_design };
constexpr std::string_view deed_of(HearingTrouble trouble) {
  constexpr std::array<std::string_view, 3> deeds{"has no sound design to listen for",
                                                  "hears no sound",
                                                  "hears sounds that are not those of its design"};
  return deeds[static_cast<int>(trouble)];
}

class ListeningAgent : public Agent {
 public:
  // Null if it is no such agent.
  static ListeningAgent* of(Agent* agent) { return dynamic_cast<ListeningAgent*>(agent); }

  // Called before initialize(), whose GameData has the sprites if the character's files are at
  // hand.
  virtual void learn(std::shared_ptr<const Sounds> design) = 0;
  // In place of get_information().
  virtual void hear(const BlindFrame& frame) = 0;
  // For an empty frame that another agent answered, before it was known that the player is blind.
  virtual void watch(bool in_control, Key answer) = 0;
  void get_information(const FrameData& /*frame*/, bool /*in_control*/) final {}

  // What it takes the latest frame that it has heard to be.
  [[nodiscard]] virtual const State& belief() const = 0;
  // The first in this game.
  [[nodiscard]] virtual std::optional<HearingTrouble> trouble() const = 0;
};

}  // namespace icebreaker

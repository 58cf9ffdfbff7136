// For a bot's own tests.
#pragma once

#include <string_view>
#include <vector>

#include "simulator/state.hpp"

namespace icebreaker {

// Plays three rounds with a character as TestScene takes it. An agent is "name" or
// "name:key=value,...", and the bot under test has the name that ICEBREAKER_BOT gave it. Throws
// InputError if either fails.
std::vector<RoundResult> play_test_game(std::string_view p1, std::string_view p2,
                                        std::string_view character = "FLOE", std::uint64_t seed = 1,
                                        const char* share = ICEBREAKER_SHARE);

// A moment of a fight, to put to a bot. Every call throws InputError for a name or a file that is
// wrong, and for a bot that fails.
class TestScene {
 public:
  // Both stand with control and no energy, 200 pixels apart. A character is a bundled name, a name
  // in FIGHTINGICE_HOME or the path of a folder. Without `p2`, both have the same.
  explicit TestScene(std::string_view p1 = "FLOE", std::string_view p2 = {},
                     const char* share = ICEBREAKER_SHARE);
  // After this frame of the file, counted from 0 as the viewer's links are. `characters` is as
  // --characters.
  static TestScene from_replay(std::string_view file, int frame, std::string_view characters = {},
                               const char* share = ICEBREAKER_SHARE);

  // Stands both again, with this many pixels between their centres. HP and energy stay.
  TestScene& apart(int distance);
  // The fighter begins this action whatever it is doing, for no energy.
  TestScene& begin(Side side, Action action);
  // Plays these frames with no key pressed.
  TestScene& wait(int frames);

  // The move that a new agent makes when it is shown this state with no delay. None if its fighter
  // cannot act.
  [[nodiscard]] std::optional<Action> answer(std::string_view agent, Side side = Side::p1,
                                             std::uint64_t seed = 1) const;

  Matchup matchup;
  State state;
};

}  // namespace icebreaker

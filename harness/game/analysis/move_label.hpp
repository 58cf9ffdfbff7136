// From the keys that a player pressed to the move that it meant.
#pragma once

#include "agents/prediction/move_runner.hpp"

namespace icebreaker {

struct PlayedFrame {
  int number = 0;
  Fighter believed;  // Before the frame, as its player predicted, with the true control flag.
  bool stopped_unseen = false;  // It had expected control.
  Key key = key::none;
  std::optional<Action> started;  // By that key, in the true fight.
};

struct MoveLabel {
  Action action = Action::stand;
  bool exact = false;  // No other move is entered with these keys.
};

// The most frames that a label looks at.
inline constexpr int label_frames = 6;

// The frames begin with that of a choice. The label is one of the options that the player had: the
// move whose entry gives these keys, or for a player who enters moves in another way, the one that
// the keys began.
MoveLabel label_move(std::span<const PlayedFrame> frames, const Character& character);

}  // namespace icebreaker

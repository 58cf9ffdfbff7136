// The server's messages, as a player reads them. Each reader throws InputError for a bad packet.
#pragma once

#include "agents/agent.hpp"
#include "harness/game/pyftg/messages.hpp"

namespace icebreaker::pyftg {

struct Message {
  Flag flag = Flag::empty;
  // INITIALIZE.
  PerSide<int> max_hp{};
  PerSide<std::string> characters;
  PerSide<std::string> players;
  // PROCESSING.
  bool in_control = false;
  std::string frame;
  std::string undelayed_frame;  // Only a picture is drawn from it.
  std::string raw_audio;
  // ROUND_END and GAME_END.
  int round = 0;
  RoundResult result;
};

Message read_message(std::string_view body);

// Nothing if it has no fighters, as in blind mode. The protocol does not give the round's length.
std::optional<FrameData> read_frame(std::string_view bytes, const Matchup& matchup);

// All that a blind player is given of a frame: its number, which is -1 for an empty one, and which
// way the fighters face.
inline FrameData blind_frame(int number, PerSide<bool> facing_right) {
  FrameData frame{.empty = number < 0};
  frame.state.frame = std::max(number + 1, 0);
  for (const Side side : both_sides) frame.state.fighters[side].facing_right = facing_right[side];
  return frame;
}
FrameData read_blind_frame(std::string_view bytes);

}  // namespace icebreaker::pyftg

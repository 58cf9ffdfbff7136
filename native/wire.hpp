// The two messages that cross into the library: a game's setup, and a frame. Both are little-endian
// 32-bit integers, and a text is its length in bytes and then the bytes. Wire.java writes them.
#pragma once

#include "native/player.hpp"

namespace icebreaker::wire {

inline constexpr int version = 1;

std::string setup_message(const PlayerSetup& setup);
std::string frame_message(const FrameData& frame, bool in_control, const Matchup& matchup);

// The readers throw InputError for a message that is cut short or out of range.
PlayerSetup read_setup(std::string_view message);
// Returns whether the bot has control.
bool read_frame(std::string_view message, const Matchup& matchup, FrameData& frame);

}  // namespace icebreaker::wire

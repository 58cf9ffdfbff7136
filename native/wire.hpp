// The messages that cross into the library: a game's setup, a frame, and a blind player's frame.
// They are little-endian 32-bit numbers, and a text is its length in bytes and then the bytes.
// Wire.java writes them, and so does a blind entry's Python.
#pragma once

#include "native/player.hpp"

namespace icebreaker::wire {

inline constexpr int version = 2;

std::string setup_message(const PlayerSetup& setup);
std::string frame_message(const FrameData& frame, bool in_control, const Matchup& matchup);

// The readers throw InputError for a message that is cut short or out of range.
PlayerSetup read_setup(std::string_view message);
// Returns whether the bot has control.
bool read_frame(std::string_view message, const Matchup& matchup, FrameData& frame);
void read_blind_frame(std::string_view message, BlindFrame& frame);

}  // namespace icebreaker::wire

// What the server sends to players and spectators, byte for byte as the official one does.
#pragma once

#include "harness/game/pyftg/requests.hpp"
#include "simulator/sound/attack_book.hpp"

namespace icebreaker::pyftg {

enum class Flag : std::uint8_t { empty, initialize, init_round, processing, round_end, game_end };

// These three give a GrpcFrameData.
std::string encode_frame(const State& state, int round, const Matchup& matchup,
                         const AttackBook& attacks);
// As a blind player is shown it.
std::string encode_blind_frame(const State& state);
std::string encode_empty_frame();

// The parts of a PROCESSING message.
struct Processing {
  bool in_control = false;
  std::optional<std::string_view> frame;
  std::optional<std::string_view> undelayed_frame;
  std::optional<std::string_view> screen;  // Its gzip, or nothing if the server does not draw.
  std::string_view audio;                  // From audio_field.hpp.
};

// These give a whole message, with its mark and length.
std::string initialize_message(const GamesRequest& names, const Matchup& matchup);
std::string processing_message(const Processing& parts);
std::string result_message(const RoundResult& result, int round, const Matchup& matchup);
// Without its mark and length.
std::string_view body_of(std::string_view message);
// The same message, with a field of this many bytes that no reader knows and so every reader skips.
std::string padded_message(std::string_view message, std::size_t padding);

}  // namespace icebreaker::pyftg

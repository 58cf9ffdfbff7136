// What clients send, and the one reply. The readers throw InputError for a malformed packet.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "simulator/types.hpp"

namespace icebreaker::pyftg {

struct PlayerRequest {
  Side side = Side::p2;
  std::string name;
};

struct GamesRequest {
  PerSide<std::string> characters;
  PerSide<std::string> players;
  int games = 0;
};

struct SpectatorRequest {
  bool frames = false;
  bool screen = false;
  bool audio = false;
  bool keep_alive = false;  // It stays for later requests.
};

std::string encode(const PlayerRequest& request);
std::string encode(const GamesRequest& request);
std::string encode(const SpectatorRequest& request);
std::string encode_key(Key key);
// The reply to a GamesRequest: why it was refused, or nothing.
std::string encode_reply(const std::optional<std::string>& refusal);

PlayerRequest read_player_request(std::string_view body);
GamesRequest read_games_request(std::string_view body);
SpectatorRequest read_spectator_request(std::string_view body);
Key read_key(std::string_view body);
std::optional<std::string> read_reply(std::string_view body);

}  // namespace icebreaker::pyftg

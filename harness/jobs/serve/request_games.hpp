// Plays the games of one request, and logs them.
#pragma once

#include "harness/jobs/serve/game_logs.hpp"
#include "harness/jobs/serve/lobby.hpp"
#include "harness/jobs/serve/player_names.hpp"

namespace icebreaker {

// A request, with its names understood.
struct ResolvedRequest {
  pyftg::GamesRequest request;
  PerSide<NamedPlayer> parts;
  GameSpec game;
  Matchup matchup;
  PerSide<SocketPlayer> sockets;  // With no link for a side that is played here.
};

// What lasts from request to request.
struct ServerState {
  const ServerSettings& settings;
  Notify notify;
  pyftg::Network network{Lobby::largest_packet};
  Lobby lobby{network, settings.host, settings.port, settings.any_name, notify};
  GameLogs logs{settings.logs};
  std::int64_t games_played = 0;
  std::set<std::string> notes_given;
};

// A fault forfeits the rest of its game. One who is played here starts the next game afresh, but a
// socket player cannot come back, and forfeits those too. Returns whether every game was played to
// its end.
bool play_request(ServerState& server, const ResolvedRequest& resolved);

}  // namespace icebreaker

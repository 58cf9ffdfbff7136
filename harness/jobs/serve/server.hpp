// A stand-in for the official server under --lightweight-mode, for clients of pyftg.
#pragma once

#include <map>

#include "harness/jobs/serve/sockets/broadcast.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "harness/lineup/entrants/entrant.hpp"

namespace icebreaker {

struct ServerSettings {
  std::string host;
  int port = 0;
  Venue venue;
  GameSpec terms;  // All but the characters.
  pyftg::BroadcastSettings broadcast;
  std::map<std::string, Entrant> agents;  // The user's own, by the names that requests may use.
  bool any_name = false;  // A socket player is seated by its side alone, as in the official server.
  fs::path logs;
  std::uint64_t seed = 0;
  // If there is one, it is played in place of clients' requests.
  std::optional<pyftg::GamesRequest> own_request;
};

// Returns when a client shuts it down, or its own request is over: false if that did not go well.
// Throws InputError if it cannot listen, or its own request is wrong.
bool serve(const ServerSettings& settings, const Notify& notify);

}  // namespace icebreaker

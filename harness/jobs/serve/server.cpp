#include "harness/jobs/serve/server.hpp"

#include "harness/base/support/interrupt.hpp"
#include "harness/game/sound/design.hpp"
#include "harness/jobs/serve/request_games.hpp"

namespace icebreaker {
namespace {

// The files are read afresh, since scripts write new characters between requests.
ResolvedRequest resolve_request(const ServerState& server, const pyftg::GamesRequest& request) {
  if (request.games < 1) throw InputError("Ask for 1 game or more, not ", request.games, ".");
  Catalogue catalogue(server.settings.venue);
  ResolvedRequest resolved{.request = request, .game = server.settings.terms};
  for (const Side side : both_sides) {
    resolved.game.characters[side] =
        character_for_peer(request.characters[side], server.settings.venue, catalogue);
    resolved.parts[side] = player_named(request.players[side], server.settings, server.notify);
  }
  resolved.matchup = matchup_for(resolved.game, catalogue);
  for (const Side side : both_sides)
    resolved.game.characters[side] = resolved.matchup.characters[side].name;
  // A damaged design is refused now, while the client can be told.
  find_design(resolved.matchup, server.settings.venue);
  return resolved;
}

// Only where the sound evidently matters, and each note once.
void tell_of_the_design(ServerState& server, const ResolvedRequest& resolved) {
  const Venue& venue = server.settings.venue;
  const PerSide<bool>& blind = server.settings.broadcast.blind;
  if (!venue.media.generator.empty() || server.lobby.generator().is_connected()) return;
  if (!blind.p1 && !blind.p2 && venue.media.sounds.empty()) return;
  for (const std::string& note :
       notes_on(*find_design(resolved.matchup, venue), resolved.game.characters)) {
    if (server.notes_given.insert(note).second) server.notify("Note: " + note);
  }
}

bool gather_players(ServerState& server, ResolvedRequest& resolved) {
  const PerSide<std::string>& names = resolved.request.players;
  const PerSide<Eligibility> seats{resolved.parts.p1.eligibility, resolved.parts.p2.eligibility};
  server.lobby.await_arrivals(seats);
  for (const Side side : both_sides) {
    if (seats[side] == Eligibility::required && !server.lobby.players().has_candidate(side))
      server.notify(
          concat("Waiting for ", in_quotes(names[side]), " to connect as ", name_of(side),
                 ", since no agent or jar has that name. ",
                 names[side].empty() ? "" : suggest(names[side], player_names(server.settings))));
  }
  const std::optional<PerSide<SocketPlayer>> sockets = server.lobby.take_players(seats);
  if (!sockets) return false;
  resolved.sockets = *sockets;
  for (const Side side : both_sides) {
    if (!resolved.sockets[side].link || seats[side] == Eligibility::required) continue;
    server.notify(concat("Note: a player has connected as ", name_of(side),
                         ", so it plays in place of our ", names[side], "."));
    resolved.parts[side] = {NamedPlayer::Kind::socket, {names[side], names[side]}};
  }
  return true;
}

// Returns whether every game was played to its end by its players.
bool run_request(ServerState& server, ResolvedRequest& resolved) {
  server.lobby.accept_request();
  bool is_well = false;
  try {
    if (gather_players(server, resolved)) {
      tell_of_the_design(server, resolved);
      is_well = play_request(server, resolved);
    } else {
      server.notify("The request ends here, since its client has left.");
    }
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    server.notify(concat("Error: ", error.what()));
    server.notify("The request ends here.");
  }
  server.lobby.end_request();
  for (const Side side : both_sides) pyftg::dismiss(resolved.sockets[side].link);
  return is_well;
}

void take_requests(ServerState& server) {
  while (true) {
    server.notify("Waiting to launch a game");  // Scripts wait for the official server's own words.
    const std::optional<pyftg::GamesRequest> request = server.lobby.next_request();
    if (!request) return server.notify("A client has asked the server to shut down.");
    std::optional<ResolvedRequest> resolved;
    try {
      resolved = resolve_request(server, *request);
    } catch (const std::runtime_error& error) {
      server.lobby.refuse_request(printable(error.what()));
    }
    if (resolved) run_request(server, *resolved);
  }
}

}  // namespace

bool serve(const ServerSettings& settings, const Notify& notify) {
  ServerState server{settings, [notify](const std::string& line) { notify(printable(line)); }};
  if (!settings.venue.media.generator.empty()) {
    server.lobby.refuse_generators("and this server has its own");
  } else if (settings.broadcast.fair) {
    server.lobby.refuse_generators(
        "which would be sent the undelayed frame. With --fair, give it as --generator");
  }
  server.notify(concat("Listening on ", settings.host, ":", server.lobby.port(),
                       ", with the rules of ", name_of(settings.terms.rules), " and seed ",
                       settings.seed, "."));
  if (!settings.own_request) {
    take_requests(server);
    return true;
  }
  ResolvedRequest resolved = resolve_request(server, *settings.own_request);
  server.lobby.begin_own_request(*settings.own_request);
  return run_request(server, resolved);
}

}  // namespace icebreaker

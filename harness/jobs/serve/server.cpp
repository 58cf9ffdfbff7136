#include "harness/jobs/serve/server.hpp"

#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/serve/request_games.hpp"

namespace icebreaker {
namespace {

class Server {
 public:
  Server(const ServerSettings& settings, const Notify& notify)
      : settings_(settings),
        notify_([notify](const std::string& line) { notify(printable(line)); }),
        lobby_(network_, settings.host, settings.port, settings.any_name, notify_),
        player_names_(settings.venue, settings.terms.rules, settings.agents, notify_),
        logs_(settings.logs) {
    notify_(concat("Listening on ", settings.host, ":", lobby_.port(), ", with the rules of ",
                   name_of(settings.terms.rules), " and seed ", settings.seed, "."));
  }

  bool run_own(const pyftg::GamesRequest& request) {
    Booking booking = book(request);
    lobby_.begin_own_request(request);
    return host(booking);
  }

  void take_requests() {
    while (true) {
      notify_("Waiting to launch a game");  // Scripts wait for the official server's own words.
      const std::optional<pyftg::GamesRequest> request = lobby_.next_request();
      if (!request) return notify_("A client has asked the server to shut down.");
      std::optional<Booking> booking;
      try {
        booking = book(*request);
      } catch (const std::runtime_error& error) {
        lobby_.refuse_request(printable(error.what()));
      }
      if (booking) host(*booking);
    }
  }

 private:
  // The files are read afresh, since scripts write new characters between requests.
  [[nodiscard]] Booking book(const pyftg::GamesRequest& request) const {
    if (request.games < 1) throw InputError("Ask for 1 game or more, not ", request.games, ".");
    Catalogue catalogue(settings_.venue);
    Booking booking{.request = request, .game = settings_.terms};
    for (const Side side : both_sides) {
      booking.game.characters[side] =
          character_for_peer(request.characters[side], settings_.venue, catalogue);
      booking.parts[side] = player_names_.player_for(request.players[side]);
    }
    booking.matchup = matchup_for(booking.game, catalogue);
    for (const Side side : both_sides)
      booking.game.characters[side] = booking.matchup.characters[side].name;
    return booking;
  }

  // Returns whether every game was played to its end by its players.
  bool host(Booking& booking) {
    lobby_.accept_request();
    bool is_well = false;
    try {
      if (gather_players(booking)) {
        Seating seating(settings_.venue);  // So that a jar that has been built again is loaded.
        is_well =
            RequestGames({settings_, notify_, network_, lobby_, seating, logs_, games_played_},
                         booking)
                .play_all();
      } else {
        notify_("The request ends here, since its client has left.");
      }
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error& error) {
      notify_(concat("Error: ", error.what()));
      notify_("The request ends here.");
    }
    lobby_.end_request();
    for (const Side side : both_sides) pyftg::dismiss(booking.sockets[side].link);
    return is_well;
  }

  bool gather_players(Booking& booking) {
    const PerSide<std::string>& names = booking.request.players;
    const PerSide<Admission> seats{booking.parts.p1.admission, booking.parts.p2.admission};
    lobby_.await_arrivals(seats);
    for (const Side side : both_sides) {
      if (seats[side] == Admission::required && !lobby_.players().has_candidate(side))
        notify_(concat("Waiting for ", in_quotes(names[side]), " to connect as ", name_of(side),
                       ", since no agent or jar has that name. ",
                       names[side].empty() ? "" : suggest(names[side], player_names_.names())));
    }
    const std::optional<PerSide<SocketPlayer>> sockets = lobby_.take_players(seats);
    if (!sockets) return false;
    booking.sockets = *sockets;
    for (const Side side : both_sides) {
      if (!booking.sockets[side].link || seats[side] == Admission::required) continue;
      notify_(concat("Note: a player has connected as ", name_of(side),
                     ", so it plays in place of our ", names[side], "."));
      booking.parts[side] = {NamedPlayer::Kind::socket, {names[side], names[side]}};
    }
    return true;
  }

  const ServerSettings& settings_;
  Notify notify_;
  pyftg::Network network_{Lobby::largest_packet};
  Lobby lobby_;
  PlayerNames player_names_;
  GameLogs logs_;
  std::int64_t games_played_ = 0;
};

}  // namespace

bool serve(const ServerSettings& settings, const Notify& notify) {
  Server server(settings, notify);
  if (settings.own_request) return server.run_own(*settings.own_request);
  server.take_requests();
  return true;
}

}  // namespace icebreaker

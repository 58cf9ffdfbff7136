#include "harness/serve/server.hpp"

#include "harness/games/seating.hpp"
#include "harness/pyftg/socket_seat.hpp"
#include "harness/serve/deputy.hpp"
#include "harness/serve/game_logs.hpp"
#include "harness/serve/lobby.hpp"

namespace icebreaker {
namespace {

// A request, with its names understood.
struct Booking {
  pyftg::GamesRequest request;
  PerSide<Part> parts;
  GameSpec game;
  Matchup matchup;
  PerSide<pyftg::Link> links;  // Null for a side that is played here.
  PerSide<bool> owed_answers{};
};

class Server {
 public:
  Server(const ServerSettings& settings, const Notify& notify)
      : settings_(settings),
        notify_([notify](const std::string& line) { notify(printable(line)); }),
        lobby_(network_, settings.host, settings.port, notify_),
        casting_(settings.venue, settings.terms.rules, settings.agents, notify_),
        seating_(settings.venue),
        logs_(settings.logs) {
    notify_(concat("Listening on ", settings.host, ":", lobby_.port(), ", with the rules of ",
                   name_of(settings.terms.rules), " and seed ", settings.seed, "."));
  }

  bool run_own(const pyftg::GamesRequest& request) {
    Booking booking = book(request);
    lobby_.begin_own_request();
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
      booking.parts[side] = casting_.part_for(request.players[side]);
    }
    booking.matchup = matchup_for(booking.game, catalogue);
    for (const Side side : both_sides)
      booking.game.characters[side] = booking.matchup.characters[side].name;
    return booking;
  }

  // Returns whether every game was played to its end by its players.
  bool host(Booking& booking) {
    lobby_.accept_request();
    bool is_well = gather_players(booking);
    try {
      for (int game = 1; is_well && game <= booking.request.games; ++game) {
        const bool is_unwanted =
            game > 1 && lobby_.asker_has_left() && !booking.links.p1 && !booking.links.p2;
        is_well = !is_unwanted && play(booking, game);
      }
    } catch (const InputError& error) {
      notify_(concat("Error: ", error.what()));
      is_well = false;
    }
    if (!is_well) {
      notify_("The request ends here.");
    }
    lobby_.end_request();
    for (const Side side : both_sides) dismiss(booking.links[side]);
    return is_well;
  }

  bool gather_players(Booking& booking) {
    constexpr std::chrono::milliseconds time_to_claim_a_name{300};
    PerSide<bool> wanted{};
    for (const Side side : both_sides) {
      Part& part = booking.parts[side];
      const std::string& name = booking.request.players[side];
      if (part.yields_to_a_socket && lobby_.has_player_within(side, time_to_claim_a_name)) {
        notify_(concat("Note: a player has connected as ", name_of(side),
                       ", so it plays in place of our ", name, "."));
        part = {Part::Kind::socket, {name, name}};
      }
      wanted[side] = part.kind == Part::Kind::socket;
      if (wanted[side] && !lobby_.has_player_within(side, time_to_claim_a_name))
        notify_(concat("Waiting for ", in_quotes(name), " to connect as ", name_of(side),
                       ", since no agent or jar has that name. ",
                       name.empty() ? "" : suggest(name, casting_.names())));
    }
    if (!lobby_.await_players(wanted)) return false;
    for (const Side side : both_sides) {
      if (wanted[side]) booking.links[side] = lobby_.take_player(side);
    }
    return true;
  }

  bool play(Booking& booking, int number) {
    const GameOrder order{.number = games_played_,
                          .entrants = {booking.parts.p1.entrant, booking.parts.p2.entrant},
                          .game = booking.game,
                          .seed = derive_seed(settings_.seed, games_played_)};
    ++games_played_;
    pyftg::Broadcast broadcast(network_, settings_.broadcast, booking.matchup, booking.request,
                               lobby_.spectators(), ~order.seed, notify_);
    bool had_a_fault = false;
    const auto on_fault = [&](const Fault& fault) {
      had_a_fault = true;
      notify_(concat(name_of(fault.side), ", ", in_quotes(booking.request.players[fault.side]),
                     ", ", fault.cause, ". The game is not scored."));
      const pyftg::Link& other_player = booking.links[other(fault.side)];
      if (!other_player || !other_player->is_open()) throw SeatFault(fault);
    };
    Deputy p1(seat_for(booking, order, Side::p1, broadcast), on_fault);
    Deputy p2(seat_for(booking, order, Side::p2, broadcast), on_fault);
    Replay replay = empty_replay(booking.matchup);
    GameResult result =
        play_game({.matchup = booking.matchup,
                   .agent_names = {order.entrants.p1.shown_name, order.entrants.p2.shown_name},
                   .seed = order.seed,
                   .onlooker = &broadcast},
                  {&p1, &p2}, &replay);
    if (had_a_fault) result.rounds.clear();
    logs_.write(booking.request.players, booking.matchup, replay, result);
    if (!had_a_fault) report(booking, number, result);
    return !had_a_fault;
  }

  std::shared_ptr<Seat> seat_for(Booking& booking, const GameOrder& order, Side side,
                                 const pyftg::Broadcast& broadcast) {
    if (booking.links[side])
      return std::make_shared<pyftg::SocketSeat>(network_, broadcast, booking.links[side],
                                                 booking.owed_answers[side]);
    return booking.parts[side].kind == Part::Kind::entrant ? seating_.seat_for(order, side)
                                                           : nullptr;
  }

  void report(const Booking& booking, int number, const GameResult& result) const {
    const PerSide<std::string>& players = booking.request.players;
    std::string line = concat("Game ", number, " of ", booking.request.games, ", ", players.p1,
                              " against ", players.p2, " with ", booking.game.label(), ":");
    for (const RoundResult& round : result.rounds)
      line += concat(" ", round.hp.p1, "/", round.hp.p2);
    for (const Side side : both_sides) {
      if (const std::int64_t missed = result.effort[side].missed_frames; missed > 0)
        line += concat("; ", name_of(side), " missed ", missed, " frames");
    }
    notify_(line);
    for (const Warning& warning : result.warnings) {
      if (booking.parts[warning.side].kind == Part::Kind::keyboard) continue;
      notify_(concat("Warning: ", players[warning.side], " ", warning.deed,
                     warning.detail.empty() ? "." : ": " + warning.detail));
    }
  }

  const ServerSettings& settings_;
  Notify notify_;
  pyftg::Network network_{Lobby::largest_packet};
  Lobby lobby_;
  Casting casting_;
  Seating seating_;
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

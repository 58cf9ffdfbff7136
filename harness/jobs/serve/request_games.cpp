#include "harness/jobs/serve/request_games.hpp"

#include "harness/jobs/serve/sockets/socket_seat.hpp"
#include "harness/jobs/serve/threaded_seat.hpp"
#include "harness/runs/runner/seating.hpp"

namespace icebreaker {
namespace {

class KeyboardSeat : public Seat {
 public:
  void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side /*side*/,
                  std::uint64_t /*seed*/) override {}
  void announce(const Announcement& /*announcement*/) override {}
  Answer answer() override { return {}; }
  void end_round(const RoundResult& /*result*/) override {}
  void end_game() override {}
};

class RequestGames {
 public:
  RequestGames(ServerState& server, const ResolvedRequest& resolved)
      : server_(server), resolved_(resolved) {}

  bool play_all() {
    // A request for games without end must not fill the disk once its player has gone.
    constexpr int most_unplayed_games = 1000;
    const int games = resolved_.request.games;
    int scored = 0;
    for (int unplayed = 0; scored < games && unplayed < most_unplayed_games; ++scored) {
      if (departure_) ++unplayed;
      if ((scored > 0 && !is_wanted()) || !play(scored + 1)) break;
    }
    if (scored < games)
      server_.notify(
          concat("The request ends here, with ", scored, " of its ", games, " games scored."));
    return scored == games && !had_a_fault_;
  }

 private:
  using SocketSeats = PerSide<std::shared_ptr<pyftg::SocketSeat>>;

  // Returns whether every round has a result.
  bool play(int number) {
    const std::int64_t serial = server_.games_played++;
    GameOrder order{.number = serial,
                    .entrants = {resolved_.parts.p1.entrant, resolved_.parts.p2.entrant},
                    .game = resolved_.game,
                    .seed = derive_seed(server_.settings.seed, serial)};
    for (const Side side : both_sides)
      order.entrants[side].is_blind = server_.settings.broadcast.blind[side];
    pyftg::Broadcast broadcast(
        server_.network, server_.settings.broadcast, server_.lobby.spectators(),
        server_.lobby.generator(),
        {resolved_.matchup, resolved_.request, number, ~order.seed, server_.settings.venue});
    SocketSeats sockets;
    for (const Side side : both_sides) {
      if (const pyftg::Link& link = resolved_.sockets[side].link)
        sockets[side] = std::make_shared<pyftg::SocketSeat>(server_.network, broadcast, link,
                                                            owed_answers_[side]);
    }
    Replay replay = empty_replay(resolved_.matchup);
    GameResult result;
    if (departure_) {
      forfeit(result, *departure_, 0, resolved_.matchup);
    } else {
      result = referee(order, sockets, broadcast, replay);
    }
    if (result.fault) {
      settle(result, sockets);
      broadcast.tell_remaining(result.rounds);
      for (const Side side : both_sides) {
        if (sockets[side]) sockets[side]->tell_remaining(result.rounds);
      }
    }
    server_.notify(result_line(number, result));
    report_warnings(result);
    server_.logs.write(resolved_.request.players, resolved_.matchup, replay, result);
    return std::ssize(result.rounds) == resolved_.matchup.rounds;
  }

  GameResult referee(const GameOrder& order, const SocketSeats& sockets,
                     pyftg::Broadcast& broadcast, Replay& replay) {
    try {
      PerSide<std::shared_ptr<Seat>> seats;
      for (const Side side : both_sides)
        seats[side] = sockets[side] ? sockets[side] : local_seat(order, side);
      return play_game({.matchup = resolved_.matchup,
                        .agent_names = {order.entrants.p1.shown_name, order.entrants.p2.shown_name},
                        .seed = order.seed,
                        .onlooker = &broadcast,
                        .generator = &broadcast.generator()},
                       {seats.p1.get(), seats.p2.get()}, &replay);
    } catch (const std::runtime_error&) {
      // Ctrl-C, or a failure of ours. Nobody is to blame, so there is no score.
      server_.logs.write(resolved_.request.players, resolved_.matchup, replay, {});
      throw;
    }
  }

  std::shared_ptr<Seat> local_seat(const GameOrder& order, Side side) {
    if (resolved_.parts[side].kind == NamedPlayer::Kind::keyboard)
      return std::make_shared<KeyboardSeat>();
    std::shared_ptr<Seat> seat = seating_.seat_for(order, side);
    if (!server_.settings.broadcast.real_time) return seat;
    return std::make_shared<ThreadedSeat>(std::move(seat), [this] { server_.network.poll(); });
  }

  // When one script has both players, either's exception closes both connections. The one that
  // raised has not answered its frame. If neither has, neither is given the rounds.
  void settle(GameResult& result, const SocketSeats& sockets) {
    constexpr std::chrono::milliseconds time_for_a_script_to_end{500};
    had_a_fault_ = true;
    if (departure_ || !result.fault) return;
    const Side side = result.fault->side;
    if (!sockets[side]) return;
    departure_ = result.fault;
    server_.network.wait_for(time_for_a_script_to_end, [this] { return !is_wanted(); });
    const std::shared_ptr<pyftg::SocketSeat>& rival = sockets[other(side)];
    have_both_left_ = rival && !is_connected(other(side)) && rival->is_thinking();
    if (have_both_left_)
      result.rounds.resize(result.rounds.size() - std::exchange(result.forfeited_rounds, 0));
  }

  [[nodiscard]] bool is_connected(Side side) const {
    const pyftg::Link& link = resolved_.sockets[side].link;
    return link && link->is_open();
  }

  [[nodiscard]] bool is_wanted() const {
    return !server_.lobby.asker_has_left() || is_connected(Side::p1) || is_connected(Side::p2);
  }

  [[nodiscard]] std::string result_line(int number, const GameResult& result) const {
    const PerSide<std::string>& players = resolved_.request.players;
    const pyftg::BroadcastSettings& shown = server_.settings.broadcast;
    std::string line = concat("Game ", number, " of ", resolved_.request.games, ", ", players.p1,
                              " against ", players.p2, " with ", resolved_.game.label(), ":");
    for (const RoundResult& round : result.rounds)
      line += concat(" ", round.hp.p1, "/", round.hp.p2);
    if (result.rounds.empty()) line += " no round is scored";
    PerSide<bool> saw_the_present{};
    for (const Side side : both_sides) {
      const SocketPlayer& socket = resolved_.sockets[side];
      saw_the_present[side] = socket.link && !shown.fair;
      if (!socket.name.empty() && socket.name != players[side])
        line += concat("; ", name_of(side), " calls itself ", in_quotes(socket.name));
      if (const NamedPlayer& part = resolved_.parts[side]; part.is_stand_in)
        line += concat("; ", part.entrant.typed, " stood in as ", name_of(side));
      if (shown.blind[side]) line += concat("; ", name_of(side), " was blind");
      if (const std::int64_t missed = result.effort[side].missed_frames; missed > 0)
        line += concat("; ", name_of(side), " missed ", missed, " frames");
    }
    for (const Warning& warning : result.warnings) {
      if (warning.deed == undelayed_deed) saw_the_present[warning.side] = true;
    }
    if (saw_the_present.p1 != saw_the_present.p2)
      line += concat("; only ", name_of(saw_the_present.p1 ? Side::p1 : Side::p2),
                     " was sent the undelayed frame");
    if (have_both_left_) return line + "; both players left, so the rest goes to neither";
    if (!result.fault) return line;
    line += concat("; ", name_of(result.fault->side), " ");
    if (result.forfeited_rounds > 0)
      line +=
          concat("forfeits ", result.forfeited_rounds, " of ", result.rounds.size(), " rounds: ");
    return line + result.fault->cause;
  }

  void report_warnings(const GameResult& result) const {
    for (const Warning& warning : result.warnings) {
      if (resolved_.parts[warning.side].kind == NamedPlayer::Kind::keyboard) continue;
      if (warning.deed == undelayed_deed) continue;  // The result's line has it, where it matters.
      server_.notify(concat("Warning: ", resolved_.request.players[warning.side], " ", warning.deed,
                            warning.detail.empty() ? "." : ": " + warning.detail));
    }
  }

  ServerState& server_;
  const ResolvedRequest& resolved_;
  Seating seating_{
      server_.settings.venue};  // New, so that a jar that has been built again is loaded.
  PerSide<bool> owed_answers_{};
  std::optional<Fault> departure_;  // Of a socket player.
  bool have_both_left_ = false;
  bool had_a_fault_ = false;
};

}  // namespace

bool play_request(ServerState& server, const ResolvedRequest& resolved) {
  return RequestGames(server, resolved).play_all();
}

}  // namespace icebreaker

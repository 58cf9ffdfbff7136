#include "harness/jobs/serve/request_games.hpp"

#include "harness/jobs/serve/threaded_seat.hpp"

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

}  // namespace

bool RequestGames::play_all() {
  // A request for games without end must not fill the disk once its player has gone.
  constexpr int most_unplayed_games = 1000;
  const int games = booking_.request.games;
  int scored = 0;
  for (int unplayed = 0; scored < games && unplayed < most_unplayed_games; ++scored) {
    if (departure_) ++unplayed;
    if ((scored > 0 && !is_wanted()) || !play(scored + 1)) break;
  }
  if (scored < games)
    host_.notify(
        concat("The request ends here, with ", scored, " of its ", games, " games scored."));
  return scored == games && !had_a_fault_;
}

bool RequestGames::play(int number) {
  const std::int64_t serial = host_.games_played++;
  const GameOrder order{.number = serial,
                        .entrants = {booking_.parts.p1.entrant, booking_.parts.p2.entrant},
                        .game = booking_.game,
                        .seed = derive_seed(host_.settings.seed, serial),
                        .blind = host_.settings.broadcast.blind};
  pyftg::Broadcast broadcast(host_.network, host_.settings.broadcast, host_.lobby.spectators(),
                             {booking_.matchup, booking_.request, number, ~order.seed});
  SocketSeats sockets;
  for (const Side side : both_sides) {
    if (const pyftg::Link& link = booking_.sockets[side].link)
      sockets[side] =
          std::make_shared<pyftg::SocketSeat>(host_.network, broadcast, link, owed_answers_[side]);
  }
  Replay replay = empty_replay(booking_.matchup);
  GameResult result;
  if (departure_) {
    forfeit(result, *departure_, 0, booking_.matchup);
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
  host_.notify(result_line(number, result));
  report_warnings(result);
  host_.logs.write(booking_.request.players, booking_.matchup, replay, result);
  return std::ssize(result.rounds) == booking_.matchup.rounds;
}

GameResult RequestGames::referee(const GameOrder& order, const SocketSeats& sockets,
                                 pyftg::Broadcast& broadcast, Replay& replay) {
  try {
    PerSide<std::shared_ptr<Seat>> seats;
    for (const Side side : both_sides)
      seats[side] = sockets[side] ? sockets[side] : local_seat(order, side);
    return play_game({.matchup = booking_.matchup,
                      .agent_names = {order.entrants.p1.shown_name, order.entrants.p2.shown_name},
                      .seed = order.seed,
                      .onlooker = &broadcast},
                     {seats.p1.get(), seats.p2.get()}, &replay);
  } catch (const std::runtime_error&) {
    // Ctrl-C, or a failure of ours. Nobody is to blame, so there is no score.
    host_.logs.write(booking_.request.players, booking_.matchup, replay, {});
    throw;
  }
}

std::shared_ptr<Seat> RequestGames::local_seat(const GameOrder& order, Side side) {
  if (booking_.parts[side].kind == NamedPlayer::Kind::keyboard)
    return std::make_shared<KeyboardSeat>();
  std::shared_ptr<Seat> seat = host_.seating.seat_for(order, side);
  if (!host_.settings.broadcast.real_time) return seat;
  return std::make_shared<ThreadedSeat>(std::move(seat), [this] { host_.network.poll(); });
}

// When one script has both players, either's exception closes both connections. The one that raised
// has not answered its frame. If neither has, neither is given the rounds.
void RequestGames::settle(GameResult& result, const SocketSeats& sockets) {
  constexpr std::chrono::milliseconds time_for_a_script_to_end{500};
  had_a_fault_ = true;
  if (departure_ || !result.fault) return;
  const Side side = result.fault->side;
  if (!sockets[side]) return;
  departure_ = result.fault;
  host_.network.wait_for(time_for_a_script_to_end, [this] { return !is_wanted(); });
  const std::shared_ptr<pyftg::SocketSeat>& rival = sockets[other(side)];
  have_both_left_ = rival && !is_connected(other(side)) && rival->is_thinking();
  if (have_both_left_)
    result.rounds.resize(result.rounds.size() - std::exchange(result.forfeited_rounds, 0));
}

bool RequestGames::is_connected(Side side) const {
  const pyftg::Link& link = booking_.sockets[side].link;
  return link && link->is_open();
}

bool RequestGames::is_wanted() const {
  return !host_.lobby.asker_has_left() || is_connected(Side::p1) || is_connected(Side::p2);
}

std::string RequestGames::result_line(int number, const GameResult& result) const {
  const PerSide<std::string>& players = booking_.request.players;
  const pyftg::BroadcastSettings& shown = host_.settings.broadcast;
  std::string line = concat("Game ", number, " of ", booking_.request.games, ", ", players.p1,
                            " against ", players.p2, " with ", booking_.game.label(), ":");
  for (const RoundResult& round : result.rounds) line += concat(" ", round.hp.p1, "/", round.hp.p2);
  if (result.rounds.empty()) line += " no round is scored";
  PerSide<bool> saw_the_present{};
  for (const Side side : both_sides) {
    const SocketPlayer& socket = booking_.sockets[side];
    saw_the_present[side] = socket.link && !shown.fair;
    if (!socket.name.empty() && socket.name != players[side])
      line += concat("; ", name_of(side), " calls itself ", in_quotes(socket.name));
    if (const NamedPlayer& part = booking_.parts[side]; part.is_stand_in)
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
    line += concat("forfeits ", result.forfeited_rounds, " of ", result.rounds.size(), " rounds: ");
  return line + result.fault->cause;
}

void RequestGames::report_warnings(const GameResult& result) const {
  for (const Warning& warning : result.warnings) {
    if (booking_.parts[warning.side].kind == NamedPlayer::Kind::keyboard) continue;
    if (warning.deed == undelayed_deed) continue;  // The result's line has it, where it matters.
    host_.notify(concat("Warning: ", booking_.request.players[warning.side], " ", warning.deed,
                        warning.detail.empty() ? "." : ": " + warning.detail));
  }
}

}  // namespace icebreaker

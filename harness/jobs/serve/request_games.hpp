// Plays the games of one request, and logs them.
#pragma once

#include "harness/jobs/serve/game_logs.hpp"
#include "harness/jobs/serve/lobby.hpp"
#include "harness/jobs/serve/server.hpp"
#include "harness/jobs/serve/sockets/socket_seat.hpp"
#include "harness/runs/runner/seating.hpp"

namespace icebreaker {

// A request, with its names understood.
struct Booking {
  pyftg::GamesRequest request;
  PerSide<NamedPlayer> parts;
  GameSpec game;
  Matchup matchup;
  PerSide<SocketPlayer> sockets;  // With no link for a side that is played here.
};

class RequestGames {
 public:
  // What lasts from request to request.
  struct Host {
    const ServerSettings& settings;
    const Notify& notify;
    pyftg::Network& network;
    Lobby& lobby;
    Seating& seating;
    GameLogs& logs;
    std::int64_t& games_played;
  };

  // The booking must outlive it.
  RequestGames(const Host& host, const Booking& booking) : host_(host), booking_(booking) {}

  // A fault forfeits the rest of its game. One who is played here starts the next game afresh, but
  // a socket player cannot come back, and forfeits those too. Returns whether every game was played
  // to its end.
  bool play_all();

 private:
  using SocketSeats = PerSide<std::shared_ptr<pyftg::SocketSeat>>;

  // Returns whether every round has a result.
  bool play(int number);
  GameResult referee(const GameOrder& order, const SocketSeats& sockets,
                     pyftg::Broadcast& broadcast, Replay& replay);
  std::shared_ptr<Seat> local_seat(const GameOrder& order, Side side);
  void settle(GameResult& result, const SocketSeats& sockets);
  [[nodiscard]] bool is_connected(Side side) const;
  [[nodiscard]] bool is_wanted() const;
  [[nodiscard]] std::string result_line(int number, const GameResult& result) const;
  void report_warnings(const GameResult& result) const;

  Host host_;
  const Booking& booking_;
  PerSide<bool> owed_answers_{};
  std::optional<Fault> departure_;  // Of a socket player.
  bool have_both_left_ = false;
  bool had_a_fault_ = false;
};

}  // namespace icebreaker

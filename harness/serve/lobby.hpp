// The server's door: it learns what each connection wants, and keeps those who wait for a game.
#pragma once

#include <deque>

#include "harness/pyftg/broadcast.hpp"

namespace icebreaker {

class Lobby {
 public:
  // A sound generator's samples are the largest thing that a client sends, at 6,400 bytes.
  static constexpr std::size_t largest_packet = 64 << 10;
  static constexpr std::size_t most_newcomers = 128;  // Those that have not said what they want.
  static constexpr std::size_t most_spectators = 32;
  static constexpr std::chrono::seconds time_to_introduce{10};

  // The network must outlive it. Throws InputError if it cannot listen.
  Lobby(pyftg::Network& network, const std::string& host, int port, Notify notify);
  Lobby(const Lobby&) = delete;
  Lobby& operator=(const Lobby&) = delete;
  ~Lobby();

  [[nodiscard]] int port() const { return port_; }

  // Nothing once a client has asked the server to shut down. Each is then refused, or accepted and
  // later ended. Until then, others are told that the server is busy.
  std::optional<pyftg::GamesRequest> next_request();
  void refuse_request(const std::string& reason);
  void accept_request();
  void end_request();
  // Begins a request that the command line made.
  void begin_own_request() { asker_.emplace(); }
  [[nodiscard]] bool asker_has_left() const;

  // Returns whether one has come for this side within that time.
  bool has_player_within(Side side, std::chrono::milliseconds time);
  // Returns false if the request is given up, because its asker has left and another wants a turn.
  bool await_players(PerSide<bool> wanted);
  pyftg::Link take_player(Side side);
  [[nodiscard]] const std::vector<pyftg::Spectator>& spectators() const { return spectators_; }

 private:
  using Clock = pyftg::Network::Clock;
  struct Newcomer {
    pyftg::Link link;
    Clock::time_point came;
    std::optional<pyftg::Role> role;
  };
  struct Waiting {
    pyftg::Link link;
    Clock::time_point came;
    std::optional<Clock::time_point> dismissal;
  };
  struct Request {
    pyftg::Link link;
    pyftg::GamesRequest games;
  };

  void welcome(pyftg::Link link);
  void tend();
  bool is_settled(Newcomer& newcomer);
  bool introduce(Newcomer& newcomer);
  void add_player(const pyftg::Link& link, const pyftg::PlayerRequest& request);
  bool let_go_if_it_came_with(Clock::time_point request, Side side);
  void add_request(Request request);
  void add_spectator(const pyftg::Link& link, const pyftg::SpectatorRequest& wants);
  void refuse(const pyftg::Link& link, const std::string& reason);

  pyftg::Network& network_;
  Notify notify_;
  int port_ = 0;
  std::deque<Newcomer> newcomers_;
  PerSide<Waiting> players_;
  std::vector<pyftg::Spectator> spectators_;
  std::optional<Request> next_;
  std::optional<pyftg::Link> asker_;  // While there is a request. Null for the command line's.
  Clock::time_point accepted_at_;
  Clock::time_point refused_at_;
  bool awaiting_players_ = false;
  bool closing_ = false;
};

// Sends the closing 0, and closes. The link may be null.
void dismiss(const pyftg::Link& link);

}  // namespace icebreaker

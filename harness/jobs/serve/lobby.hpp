// The server's door: it learns what each connection wants, and keeps those who wait for a game.
#pragma once

#include <deque>

#include "harness/jobs/serve/sockets/generator_link.hpp"
#include "harness/jobs/serve/sockets/spectators.hpp"
#include "harness/jobs/serve/waiting_players.hpp"

namespace icebreaker {

class Lobby {
 public:
  // A sound generator's samples are the largest thing that a client sends, at 6,400 bytes.
  static constexpr std::size_t largest_packet = 64 << 10;
  static constexpr std::size_t most_newcomers = 128;  // Those that have not said what they want.
  static constexpr std::chrono::seconds time_to_introduce{10};

  // The network must outlive it. Throws InputError if it cannot listen.
  Lobby(pyftg::Network& network, const std::string& host, int port, bool any_name, Notify notify);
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
  void begin_own_request(const pyftg::GamesRequest& games) { present_ = {nullptr, games}; }
  [[nodiscard]] bool asker_has_left() const;

  // Waits a moment for those who connect along with a request: its spectators, and its players.
  void await_arrivals(const PerSide<Eligibility>& seats);
  [[nodiscard]] const WaitingPlayers& players() const { return players_; }
  // Waits for those that the seats must have. Nothing if the request is given up, because its asker
  // has left and another wants a turn.
  std::optional<PerSide<SocketPlayer>> take_players(const PerSide<Eligibility>& seats);
  pyftg::Spectators& spectators() { return spectators_; }
  pyftg::GeneratorLink& generator() { return generator_; }
  // The reason follows "it is a sound generator, ".
  void refuse_generators(std::string reason) { generator_refusal_ = std::move(reason); }

 private:
  using Clock = pyftg::Network::Clock;
  struct Newcomer {
    pyftg::Link link;
    Clock::time_point came;
    std::optional<pyftg::Role> role;
  };
  struct Request {
    pyftg::Link link;  // Null for the command line's.
    pyftg::GamesRequest games;
    Clock::time_point came;
  };

  void welcome(pyftg::Link link);
  void tend();
  bool is_settled(Newcomer& newcomer);
  bool introduce(Newcomer& newcomer);
  void answer_requests();
  void refuse(const Request& request, const std::string& reason);

  pyftg::Network& network_;
  Notify notify_;
  int port_ = 0;
  std::deque<Newcomer> newcomers_;
  WaitingPlayers players_;
  pyftg::Spectators spectators_;
  pyftg::GeneratorLink generator_;
  std::string generator_refusal_;
  std::deque<Request> unanswered_;
  std::optional<Request> next_;
  std::optional<Request> present_;
  bool awaiting_players_ = false;
  bool closing_ = false;
};

}  // namespace icebreaker

#pragma once

#include "harness/base/support/timeout.hpp"
#include "harness/jobs/serve/sockets/broadcast.hpp"

namespace icebreaker::pyftg {

// A player at the other end of a connection, for one game. It is sent nothing in the break, so the
// key that it last gave is still held when the next round begins.
class SocketSeat : public Seat {
 public:
  // The network and the broadcast must outlive it. `owes_an_answer` is the connection's own, since
  // in real time an answer can come after its game.
  SocketSeat(Network& network, Broadcast& broadcast, Link link, bool& owes_an_answer)
      : network_(network),
        broadcast_(broadcast),
        link_(std::move(link)),
        owes_an_answer_(owes_an_answer) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void announce(const Announcement& announcement) override;
  Answer answer() override;
  void end_round(const RoundResult& result) override;
  void end_game() override {}
  // After a fault, tells it whatever it has not yet heard of the game and of these, its rounds.
  void tell_remaining(std::span<const RoundResult> rounds);
  // Whether it has been sent a frame, and has sent nothing back.
  [[nodiscard]] bool is_thinking() const;

 private:
  void introduce_game();
  void await_answer();
  bool take_answer();
  [[noreturn]] void fail(const std::string& cause);

  Network& network_;
  Broadcast& broadcast_;
  Link link_;
  bool& owes_an_answer_;
  Timeout waited_;
  Side side_ = Side::p1;
  Key key_ = key::none;
  int rounds_told_ = 0;
  bool knows_the_game_ = false;
  bool in_break_ = true;
  bool missed_ = false;
};

}  // namespace icebreaker::pyftg

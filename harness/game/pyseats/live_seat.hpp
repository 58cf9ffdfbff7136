// A bot that is an object in a Python that is already running. icebreaker/_live.py is the other
// end.
#pragma once

#include "harness/game/pyseats/python_host.hpp"

namespace icebreaker {

// The first request through the host describes the game. The reply becomes its `bot`.
PythonHost start_live_bot(PythonHost host, const Matchup& matchup, Side side, std::uint64_t seed);

class LiveSeat : public SeatByKind<Seat> {
 public:
  explicit LiveSeat(PythonHost host) : host_(std::move(host)) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;

 private:
  PythonHost host_;
};

}  // namespace icebreaker

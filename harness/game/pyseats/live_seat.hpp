// A bot that is an object in a Python that is already running. icebreaker/_live.py is the other
// end.
#pragma once

#include "harness/game/pyseats/python_host.hpp"

namespace icebreaker {

// The first request through `call` describes the game.
PythonHost start_live_bot(PythonHost::Call call, const Matchup& matchup, Side side,
                          std::uint64_t seed);

class LiveSeat : public SeatByKind<Seat> {
 public:
  explicit LiveSeat(PythonHost::Call call) : call_(std::move(call)) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;

 private:
  PythonHost::Call call_;
};

}  // namespace icebreaker

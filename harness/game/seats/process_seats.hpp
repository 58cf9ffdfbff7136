// The seats of bots that run in another process. They need Linux.
#pragma once

#include "harness/game/seats/seat_factory.hpp"

namespace icebreaker {

std::shared_ptr<Seat> process_seat(const JarBot& bot, const SeatRequest& request,
                                   const Venue& venue);
std::shared_ptr<Seat> process_seat(const PythonBot& bot, const SeatRequest& request,
                                   const Venue& venue);
std::shared_ptr<Seat> process_seat(const LiveBot& bot, const SeatRequest& request,
                                   const Venue& venue);

}  // namespace icebreaker

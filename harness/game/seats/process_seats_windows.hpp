// What takes the place of process_seats.hpp on Windows, where no process is started.
#pragma once

#include "harness/base/support/system.hpp"
#include "harness/game/seats/seat_factory.hpp"

namespace icebreaker {

template <class Bot>
std::shared_ptr<Seat> process_seat(const Bot& /*bot*/, const SeatRequest& request,
                                   const Venue& /*venue*/) {
  refuse_on_windows(request.entrant.name() + " runs in a process of its own, which");
}

}  // namespace icebreaker

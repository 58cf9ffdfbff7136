#include "harness/game/seats/process_seats.hpp"

#include "harness/game/jvm/jar_seat.hpp"
#include "harness/game/pybots/caller.hpp"
#include "harness/game/pybots/python_seat.hpp"
#include "harness/game/pyseats/live_seat.hpp"

namespace icebreaker {
namespace {

HostSetup host_setup_for(const SeatRequest& request, const Venue& venue) {
  HostSetup setup = icebreaker::host_setup_for(request.entrant.submission, venue);
  setup.blind = request.entrant.is_blind;
  return setup;
}

}  // namespace

std::shared_ptr<Seat> process_seat(const JarBot& bot, const SeatRequest& request,
                                   const Venue& venue) {
  return std::make_shared<JarSeat>(Installation(venue.ice), bot.file,
                                   host_setup_for(request, venue));
}

std::shared_ptr<Seat> process_seat(const PythonBot& bot, const SeatRequest& request,
                                   const Venue& venue) {
  return std::make_shared<PythonSeat>(bot, host_setup_for(request, venue), request.require_py4j);
}

std::shared_ptr<Seat> process_seat(const LiveBot& bot, const SeatRequest& request,
                                   const Venue& venue) {
  return std::make_shared<LiveSeat>(
      PythonHost{.call = Caller::find()->new_player(bot.name, request.side),
                 .blind = request.entrant.is_blind,
                 .venue = venue});
}

}  // namespace icebreaker

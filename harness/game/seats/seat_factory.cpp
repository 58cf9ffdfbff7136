#include "harness/game/seats/seat_factory.hpp"

#include "harness/game/referee/native_seat.hpp"
#include "harness/game/referee/random_seat.hpp"
#include "harness/game/referee/recorded_seat.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "simulator/error.hpp"

#ifdef _WIN32
#include "harness/game/seats/process_seats_windows.hpp"
#else
#include "harness/game/seats/process_seats.hpp"
#endif

namespace icebreaker {

std::shared_ptr<Seat> make_seat(const SeatRequest& request, const Venue& venue) {
  using Made = std::shared_ptr<Seat>;
  const Entrant& entrant = request.entrant;
  const auto native = [&](const ProfileSet& profiles) -> Made {
    if (entrant.is_blind) return std::make_shared<RecordedSeat>();  // Our jar would stand still.
    if (request.network && request.shared != nullptr)
      return std::make_shared<PolicySeat>(*request.shared, request.side, *request.network);
    const AgentSpec& agent = profiles.agent_for(request.character, request.speedrunning);
    if (request.shared != nullptr && agent.name == "random") return std::make_shared<RandomSeat>();
    if (request.host_agent != nullptr && (venue.strict || is_bot_file(agent.name)))
      return request.host_agent(agent, entrant, venue);
    return std::make_shared<NativeSeat>(
        [&agent](std::uint64_t seed) { return make_agent(agent, seed); },
        entrant.name() + request.occasion,
        request.timed ? NativeSeat::Timing::on : NativeSeat::Timing::off);
  };
  return std::visit(Cases{native, [](const OutsidePlayer&) { return Made(); },
                          [](const MissingBot& bot) -> Made { throw InputError(bot.reason); },
                          [&](const auto& bot) { return process_seat(bot, request, venue); }},
                    entrant.kind);
}

}  // namespace icebreaker

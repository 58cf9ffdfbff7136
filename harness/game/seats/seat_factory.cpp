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
    const AgentSpec& sighted = profiles.agent_for(request.character, request.speedrunning);
    const std::optional<AgentSpec> blind = entrant.is_blind ? blind_form_of(sighted) : std::nullopt;
    if (entrant.is_blind && !blind)
      return std::make_shared<RecordedSeat>();  // Its jar would stand still.
    if (request.network && request.shared != nullptr && !blind)
      return std::make_shared<PolicySeat>(*request.shared, request.side, *request.network);
    const AgentSpec& agent = blind ? *blind : sighted;
    if (request.shared != nullptr && agent.name == "random") return std::make_shared<RandomSeat>();
    if (request.host_agent != nullptr && (venue.strict || is_bot_file(agent.name)))
      return request.host_agent(agent, entrant, venue);
    const auto seat = std::make_shared<NativeSeat>(
        [&sighted, blind](std::uint64_t seed) {
          return make_agent(blind ? *blind : sighted, seed);
        },
        entrant.name() + request.occasion,
        request.timed ? NativeSeat::Timing::on : NativeSeat::Timing::off);
    if (listens(agent)) seat->set_venue(venue);
    return seat;
  };
  return std::visit(Cases{native, [](const OutsidePlayer&) { return Made(); },
                          [](const MissingBot& bot) -> Made { throw InputError(bot.reason); },
                          [&](const auto& bot) { return process_seat(bot, request, venue); }},
                    entrant.kind);
}

}  // namespace icebreaker

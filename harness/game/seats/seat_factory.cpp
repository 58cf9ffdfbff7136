#include "harness/game/seats/seat_factory.hpp"

#include "harness/game/jvm/jar_seat.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "harness/game/referee/recorded_seat.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"

namespace icebreaker {

std::shared_ptr<Seat> make_seat(const SeatRequest& request, const Venue& venue,
                                const ProcessHosts& hosts) {
  using Made = std::shared_ptr<Seat>;
  const Entrant& entrant = request.entrant;
  const auto host_setup = [&](bool is_confined) {
    HostSetup setup = host_setup_for(entrant.submission, venue);
    setup.blind = request.blind;
    if (!is_confined) setup.sandbox.submission.reset();
    return setup;
  };
  const auto native = [&](const ProfileSet& profiles) -> Made {
    if (request.blind) return std::make_shared<RecordedSeat>();  // Our jar would stand still.
    if (request.network && request.shared != nullptr)
      return std::make_shared<PolicySeat>(*request.shared, request.side, *request.network);
    const AgentSpec& agent = profiles.agent_for(request.character, request.speedrunning);
    if (hosts.agent != nullptr && (venue.strict || is_bot_file(agent.name)))
      return hosts.agent(agent, host_setup(is_bot_file(agent.name)), venue);
    return std::make_shared<NativeSeat>(
        [&agent](std::uint64_t seed) { return make_agent(agent, seed); },
        entrant.name() + request.occasion,
        request.timed ? NativeSeat::Timing::on : NativeSeat::Timing::off);
  };
  const auto jar = [&](const JarBot& bot) -> Made {
    return std::make_shared<JarSeat>(Installation(venue.ice), bot.file, host_setup(true));
  };
  const auto python = [&](const PythonBot& bot) -> Made {
    if (hosts.python_bot == nullptr)
      throw InputError(entrant.name(), " is a Python bot, which cannot play here.");
    return hosts.python_bot(bot, host_setup(true), venue);
  };
  return std::visit(Cases{native, jar, python, [](const OutsidePlayer&) { return Made(); },
                          [](const MissingBot& bot) -> Made { throw InputError(bot.reason); }},
                    entrant.kind);
}

}  // namespace icebreaker

#include "harness/jvm/jar_seat.hpp"
#include "harness/pybots/kinds.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

std::unique_ptr<Seat> make_py4j_seat(HostProcess& host, const std::string& ice, Side side,
                                     RuleSet rules) {
  const Installation installation(ice);
  installation.require_engine_for(rules);
  if (installation.has_lightweight_mode())
    throw InputError(
        "It is a py4j bot, and 7.x has no py4j. Point FIGHTINGICE_HOME or --ice at FightingICE "
        "4.50.");
  auto seat = std::make_unique<JarSeat>(installation, host.scratch(), host.setup().log,
                                        host.setup().patience);
  host.call_to_start(to_text(seat->open_gateway(side)), "its constructor");
  return seat;
}

}  // namespace icebreaker

#include "harness/game/jvm/jar_seat.hpp"
#include "harness/game/pybots/kinds.hpp"

namespace icebreaker {

// Python starts the JVM, so that the two share a sandbox and its loopback.
std::unique_ptr<Seat> make_py4j_seat(const PythonHost& host, const std::string& ice,
                                     RuleSet rules) {
  const Installation installation(ice);
  installation.require_engine_for(rules);
  if (installation.has_lightweight_mode())
    throw InputError(
        "It is a py4j bot, and 7.x has no py4j. Point FIGHTINGICE_HOME or --ice at FightingICE "
        "4.50.");
  const Sandbox& sandbox = host.process->sandbox();
  std::string request = sandbox.given();
  for (const std::string& word : JarSeat::host_command(installation, sandbox, sandbox.given()))
    request += '\0' + word;
  static_cast<void>(host.call_to_start(request, "its constructor"));
  return std::make_unique<JarSeat>(installation, host.process, host.setup);
}

}  // namespace icebreaker

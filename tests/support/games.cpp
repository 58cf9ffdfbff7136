#include "tests/support/games.hpp"

#include "harness/catalogue/profiles.hpp"
#include "harness/referee/native_seat.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

AgentSpec agent_named(const std::string& typed) { return find_profiles(typed).general.agent; }

Played play_agents(const std::string& p1, const std::string& p2, const Matchup& matchup,
                   std::uint64_t seed) {
  const PerSide<AgentSpec> specs{agent_named(p1), agent_named(p2)};
  NativeSeat first([&](std::uint64_t own) { return make_agent(specs.p1, own); });
  NativeSeat second([&](std::uint64_t own) { return make_agent(specs.p2, own); });
  Played played;
  played.result = play_game({matchup,
                             {to_text(find_agent(specs.p1.name).shown_name),
                              to_text(find_agent(specs.p2.name).shown_name)},
                             seed},
                            {&first, &second}, &played.replay);
  return played;
}

}  // namespace icebreaker

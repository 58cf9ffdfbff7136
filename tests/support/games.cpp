#include "tests/support/games.hpp"

#include "harness/game/referee/native_seat.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

AgentSpec agent_named(const std::string& typed) { return find_profiles(typed).general.agent; }

Layers filled(Layers layers) {
  Random random(1);
  for (Layer& layer : layers) {
    layer.weights.resize(static_cast<std::size_t>(layer.fan_in()) * layer.outputs);
    layer.biases.resize(layer.outputs);
    for (auto* values : {&layer.weights, &layer.biases})
      std::ranges::generate(*values,
                            [&] { return static_cast<float>(random.fraction() - 0.5) / 3; });
  }
  return layers;
}

Played play_agents(const std::string& p1, const std::string& p2, const Matchup& matchup,
                   std::uint64_t seed) {
  return play_agents({agent_named(p1), agent_named(p2)}, matchup, seed);
}

Played play_agents(const PerSide<AgentSpec>& specs, const Matchup& matchup, std::uint64_t seed) {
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

#include "harness/sdk/icebreaker/testing.hpp"

#include "harness/catalogue/catalogue.hpp"
#include "harness/catalogue/profiles.hpp"
#include "harness/referee/native_seat.hpp"
#include "harness/referee/referee.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

std::vector<RoundResult> play_test_game(std::string_view p1, std::string_view p2,
                                        std::string_view character, std::uint64_t seed,
                                        const char* share) {
  use_resources_in(share);
  Catalogue catalogue({});
  const Character& data = catalogue.load(to_text(character));
  const PerSide<ProfileSet> profiles{find_profiles(p1), find_profiles(p2)};
  const auto name = [&](Side side) {
    return to_text(find_agent(profiles[side].general.agent.name).shown_name);
  };
  const auto seat = [&](Side side) {
    const AgentSpec& agent = choose_agent(profiles[side].general.agent, profiles[side].by_league,
                                          data.name, is_speedrunning_opponent(name(other(side))));
    return NativeSeat([&agent](std::uint64_t own_seed) { return make_agent(agent, own_seed); });
  };
  NativeSeat first = seat(Side::p1);
  NativeSeat second = seat(Side::p2);
  const GameResult result =
      play_game({{{data, data}}, {name(Side::p1), name(Side::p2)}, seed}, {&first, &second});
  if (result.fault) throw InputError(name(result.fault->side), " ", result.fault->cause);
  return result.rounds;
}

}  // namespace icebreaker

#include "simulator/style.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

// The game scores a character by its name, so a bundled one can stand for each.
int style_sum_as(const char* scored_name, const std::string& agent) {
  Matchup matchup = mirror();
  matchup.characters.p1.name = scored_name;
  matchup.rules = RuleSet::v7_1;
  int sum = 0;
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    for (const PerSide<StyleScores>& round : play_agents(agent, "fsm", matchup, seed).result.styles)
      sum += round.p1[0] + round.p1[1] + round.p1[2];
  }
  return sum;
}

TEST(Archetype, EachOutscoresTheOthersByItsOwnStyle) {
  for (const char* name : {"GARNET", "NEZ", "LUD"}) {
    const auto sum_for = [&](std::string_view archetype) {
      return style_sum_as(name,
                          concat("icebreaker:simulations=0,route_budget=0,archetype=", archetype));
    };
    const int own = sum_for(name_of(archetype_of(name)));
    for (const std::string_view another : archetype_names) {
      if (another == name_of(archetype_of(name))) continue;
      EXPECT_GT(own, sum_for(another)) << name << " as " << another;
    }
  }
}

}  // namespace
}  // namespace icebreaker

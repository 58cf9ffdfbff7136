#include "native/rule_watch.hpp"

#include "harness/game/referee/delay_line.hpp"
#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

struct Watched {
  std::vector<std::string> news;
  RuleSet rules = RuleSet::v4_50;
};

// Two rounds of random keys, of which every 50th frame is missed.
Watched watch_rounds(const Matchup& played, const Matchup& believed, std::uint64_t trial = 1) {
  RuleWatch watch(game_data_for(believed, {}).matchup);
  Watched watched;
  KeyMasher masher(trial);
  for (int round = 1; round <= 2; ++round) {
    DelayLine line;
    for (State state = opening_state(played); !round_over(state, played);) {
      step(state, played, {masher.next(), masher.next()});
      const FrameData& shown = line.push(state, played, round);
      if (state.frame % 50 == 0) continue;
      if (const auto news = watch.observe(shown)) watched.news.push_back(*news);
    }
  }
  watched.rules = watch.rules();
  return watched;
}

Matchup under(RuleSet rules, Matchup matchup) {
  matchup.rules = rules;
  return matchup;
}

TEST(RuleWatch, SaysNothingOfTheRulesThatItExpects) {
  for (const RuleSet rules : all_rule_sets) {
    for (std::uint64_t trial = 0; trial < 6; ++trial) {
      const Matchup matchup = under(
          rules,
          trial == 0
              ? Matchup{{bundled("SLEET"), bundled("BERG")}}
              : Matchup{{wild_character(trial), wild_character(trial + 1000)}, {0, 0}, false, 900});
      const Watched watched = watch_rounds(matchup, matchup, trial);
      EXPECT_THAT(watched.news, testing::IsEmpty()) << name_of(rules) << ", trial " << trial;
      EXPECT_EQ(watched.rules, rules);
    }
  }
}

TEST(RuleWatch, FindsTheOtherRulesAndSaysSoOnce) {
  for (const auto& [real, believed] :
       {std::pair{RuleSet::v7_1, RuleSet::v4_50}, {RuleSet::v4_50, RuleSet::v7_1}}) {
    const Watched watched = watch_rounds(under(real, mirror()), under(believed, mirror()));
    EXPECT_THAT(watched.news, testing::ElementsAre(HasSubstr(concat("rules of ", name_of(real)))));
    EXPECT_EQ(watched.rules, real);
  }
}

TEST(RuleWatch, SaysOnceThatTheEngineIsNeither) {
  Matchup modified = mirror();
  for (Motion& motion : modified.characters.p2.motions) motion.speed_x += 3;
  EXPECT_THAT(watch_rounds(modified, mirror()).news,
              testing::ElementsAre(HasSubstr("keep contradicting its simulator")));
}

}  // namespace
}  // namespace icebreaker

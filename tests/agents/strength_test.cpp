#include "agents/icebreaker/strength/dial.hpp"
#include "agents/icebreaker/strength/handicap.hpp"
#include "agents/icebreaker/strength/reaction_delay.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

std::string at_strength(int strength) { return concat(quick_icebreaker, ",strength=", strength); }

std::vector<int> margins_of(const std::string& p1, const std::string& p2, int games) {
  std::vector<int> margins;
  for (int seed = 0; seed < games; ++seed) {
    for (const RoundResult& round : play_agents(p1, p2, mirror(), seed).result.rounds)
      margins.push_back(round.hp.p1 - round.hp.p2);
  }
  return margins;
}

int wins_among(const std::vector<int>& margins) {
  return static_cast<int>(std::ranges::count_if(margins, [](int margin) { return margin > 0; }));
}

// The most blows that P1 lands while P2 never has a tenth of a second in control or in its own
// moves.
int longest_combo(const Replay& replay, const Matchup& matchup) {
  State state = opening_state(matchup);
  int longest = 0;
  int blows = 0;
  int free_frames = 0;
  for (const FrameRecord& frame : replay.frames) {
    const int hp = state.fighters.p2.hp;
    step(state, matchup, {frame.p1.key, frame.p2.key});
    const Fighter& foe = state.fighters.p2;
    const bool acts = foe.control || can_be_asked_for(foe.action, foe.stance == Stance::air);
    free_frames = acts ? free_frames + 1 : 0;
    if (free_frames >= frames_per_second / 10) blows = 0;
    if (state.fighters.p2.hp < hp) longest = std::max(longest, ++blows);
  }
  return longest;
}

TEST(Handicap, NeverGrowsWithTheStrength) {
  const auto faults = [](const Handicap& h) {
    return std::array<double, 7>{
        1.0 * h.reaction_frames, -h.search_share, h.extra_noise, h.hesitation,
        h.pause_frames,          -h.guard_share,  -h.follow_ups};
  };
  for (int strength = 0; strength < full_strength; ++strength) {
    EXPECT_THAT(faults(Handicap::at(strength + 1)),
                testing::Pointwise(testing::Le(), faults(Handicap::at(strength))));
  }
  EXPECT_LE(hidden_frames + Handicap::at(0).reaction_frames, most_hidden_frames);
}

TEST(ReactionDelay, ReachesEachDelayWithoutGoingBackInTime) {
  ReactionDelay delay;
  FrameData frame{.empty = false, .round = 1};
  int last_seen = 0;
  for (const int extra : {0, 9, 3, 40, 0, 15}) {
    int lateness = 0;
    for (int i = 0; i < 20; ++i) {
      ++frame.state.frame;
      const FrameData& late = delay.pass(frame, extra);
      EXPECT_EQ(late.state.frame + late.hidden, frame.state.frame + hidden_frames);
      EXPECT_GE(late.state.frame, std::exchange(last_seen, late.state.frame));
      lateness = late.hidden;
    }
    EXPECT_EQ(lateness, std::min(hidden_frames + extra, most_hidden_frames));
  }
  frame.round = 2;
  EXPECT_EQ(delay.pass(frame, 15).round, 2);
}

TEST(StrengthDial, MovesOnlyIfItIsAdaptive) {
  for (const char* adaptive : {"off", "on"}) {
    Parameters parameters("", {{"adaptive", adaptive}, {"strength", "50"}});
    StrengthDial dial(parameters);
    dial.observe(0.05);
    EXPECT_EQ(dial.strength() < 50, adaptive == std::string("on"));
    dial.observe(-0.05);
    EXPECT_EQ(dial.strength() > 50, adaptive == std::string("on"));
  }
}

TEST(Strength, EachQuarterOfTheDialBeatsTheOneBelow) {
  for (int strength = 25; strength <= full_strength; strength += 25)
    EXPECT_GE(wins_among(margins_of(at_strength(strength), at_strength(strength - 25), 4)), 8)
        << strength;
  EXPECT_LE(wins_among(margins_of(at_strength(0), "fsm", 4)), 4);
}

TEST(Strength, OnlyTheTopOfTheDialKeepsALoopGoing) {
  Matchup matchup = short_rounds(mirror(), 30 * frames_per_second);
  matchup.rounds = 1;
  matchup.start_hp = {5000, 5000};
  const auto combo_at = [&](int strength) {
    return longest_combo(play_agents(at_strength(strength), "random", matchup, 1).replay, matchup);
  };
  EXPECT_GT(combo_at(full_strength), 12);
  EXPECT_LE(combo_at(80), 9);
  EXPECT_LE(combo_at(20), 4);
}

TEST(Strength, AdaptsToKeepAFightClose) {
  for (const char* opponent : {"fsm", "utility"}) {
    const std::vector<int> margins =
        margins_of(concat(quick_icebreaker, ",adaptive=on"), opponent, 4);
    int gaps = 0;
    for (const int margin : margins) gaps += std::abs(margin);
    EXPECT_LT(gaps, 80 * std::ssize(margins)) << opponent;
  }
}

TEST(Strength, OrAnArchetypeKeepsTheChampionFromItsSpeedrunningProfiles) {
  const auto speedruns = [](const char* typed) {
    const ProfileSet profiles = find_profiles(typed);
    return &profiles.agent_for("ZEN", true) != &profiles.general.agent;
  };
  EXPECT_TRUE(speedruns("icebreaker:strength=100"));
  for (const char* typed :
       {"icebreaker:strength=99", "icebreaker:adaptive=on", "icebreaker:archetype=zoning"})
    EXPECT_FALSE(speedruns(typed)) << typed;
}

}  // namespace
}  // namespace icebreaker

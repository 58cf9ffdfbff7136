#include "agents/blind/listening_agent.hpp"
#include "agents/icebreaker/network/opponent_mixture.hpp"
#include "agents/mcts/official_simulator.hpp"
#include "agents/official_keys.hpp"
#include "agents/portable_math.hpp"
#include "agents/profile.hpp"
#include "agents/search/halving.hpp"
#include "agents/search/uct.hpp"
#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

// What every agent in the table must do.
class Contract : public testing::TestWithParam<std::string> {
 protected:
  static std::string cheaply() {
    if (GetParam() == "icebreaker") return quick_icebreaker;
    if (GetParam() == "blind") return "blind:simulations=24";
    if (GetParam() == "plans") return "plans:simulations=512,determinizations=64";
    if (GetParam() == "utility") return "utility:whim=20";  // So that a short round shows it.
    return GetParam() + (GetParam() == "mcts" ? ":playouts=60" : "");
  }
};

TEST_P(Contract, RepeatsUnderASeedAndUsesItIfItSaysSo) {
  const Matchup matchup = short_rounds(mirror(), 150);
  const Replay first = play_agents(cheaply(), "random", matchup, 1).replay;
  EXPECT_EQ(first.frames.size(), 450U);
  EXPECT_TRUE(first.frames == play_agents(cheaply(), "random", matchup, 1).replay.frames);
  // The opponent is the agent itself, so that any difference is its own.
  const auto alone = [&](std::uint64_t seed) {
    return play_agents(cheaply(), cheaply(), matchup, seed).replay.frames;
  };
  EXPECT_EQ(alone(1) != alone(2), find_agent(GetParam()).uses_seed);
}

// Time mode is the server's default, and its GameData looks like HP mode's.
TEST_P(Contract, FightsAsWellInTimeMode) {
  const auto damage_dealt = [](bool knockouts) {
    Matchup matchup = short_rounds(mirror(), GetParam() == "chain" ? 2000 : 400);  // It waits.
    const int start = knockouts ? competition_hp : 0;
    matchup.start_hp = {start, start};
    matchup.knockouts = knockouts;
    int total = 0;
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
      for (const RoundResult& round : play_agents(cheaply(), "random", matchup, seed).result.rounds)
        total += start - round.hp.p2;
    }
    return total;
  };
  const int with_knockouts = damage_dealt(true);
  EXPECT_GT(with_knockouts, 0);
  EXPECT_GT(damage_dealt(false), 0.75 * with_knockouts);
}

TEST_P(Contract, PlaysWildCharacters) {
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const Matchup matchup{{wild_character(seed), wild_character(seed + 50, seed == 5 ? 100 : 1)}};
    const GameResult result =
        play_agents(cheaply(), cheaply(), short_rounds(matchup, 80), seed).result;
    EXPECT_EQ(result.rounds.size(), 3U) << result.fault.value_or(Fault{}).cause;
  }
}

TEST_P(Contract, KeepsPlayingThroughMissedAndEmptyFramesWithNoTimeToThink) {
  const Matchup matchup = mirror();
  const std::unique_ptr<Agent> agent = make_agent(agent_named(GetParam()), 1);
  agent->initialize({matchup, {}}, Side::p2);
  FrameData frame{.sprites = {matchup.characters.p1.sprite, matchup.characters.p2.sprite},
                  .state = standing(matchup, 200)};
  Random random(1);
  int keys_held = 0;
  for (int call = 0; call < 150; ++call) {
    frame.empty = random.below(10) == 0;
    frame.state.frame =
        random.below(20) == 0 ? random.between(1, 3600) : frame.state.frame + random.between(1, 3);
    const bool in_control = random.below(2) == 0;
    ListeningAgent* listening = ListeningAgent::of(agent.get());
    listening != nullptr ? listening->hear({BlindFrame::left_of(frame), in_control})
                         : agent->get_information(frame, in_control);
    agent->processing(Deadline(std::chrono::nanoseconds(0)));
    const Key answer = agent->input();
    EXPECT_LE(answer, key::all);
    keys_held += answer != key::none ? 1 : 0;
    if (random.below(30) == 0) agent->round_end({});
  }
  EXPECT_GT(keys_held, 0);
}

std::vector<std::string> agent_names() {
  std::vector<std::string> names;
  for (const AgentEntry& entry : agent_table()) names.emplace_back(entry.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(EachAgent, Contract, testing::ValuesIn(agent_names()),
                         [](const auto& test) { return test_name(test.param); });

TEST(FrameData, TellsTimeModeFromHpModeInEveryRound) {
  Matchup believed = mirror();
  FrameData frame{.empty = false, .state = standing(believed, 200)};
  frame.state.frame = 1;
  frame.state.fighters.p1.hp = frame.state.fighters.p2.hp = 0;
  EXPECT_TRUE(frame.correct(believed));
  EXPECT_FALSE(round_over(frame.state, believed));
  EXPECT_FALSE(round_over(opening_state(believed), believed));
  EXPECT_FALSE(frame.correct(believed));
  frame.state.fighters.p2.hp = -30;
  EXPECT_EQ(health(frame.state, believed, Side::p1), 400);
  EXPECT_EQ(health(frame.state, believed, Side::p2), 370);
  // Under --slow a knock-out is shown, and the next round has HP again.
  frame.state.fighters.p1.hp = frame.state.fighters.p2.hp = 250;
  frame.correct(believed);
  EXPECT_TRUE(believed.knockouts);
  EXPECT_EQ(believed.start_hp.p2, 250);
}

TEST(Icebreaker, KnocksTheStandInOutOnEitherSide) {
  const std::string agent = "icebreaker";
  for (const RoundResult& round :
       play_agents(agent, "sample-mcts", mirror("BERG"), 1).result.rounds)
    EXPECT_EQ(round.hp.p2, 0);
  const Played second = play_agents("sample-mcts", agent, mirror("SLEET"), 2);
  for (const RoundResult& round : second.result.rounds) EXPECT_EQ(round.hp.p1, 0);
  const FrameRecord& unseen = second.replay.frames.at(hidden_frames - 1);
  EXPECT_TRUE(unseen.p2.x != second.replay.frames[0].p2.x ||
              command_for(static_cast<Action>(unseen.p2.action)).button != key::none)
      << "it waited to be shown a frame";
}

TEST(Icebreaker, TakesItsStyleFromTheOpponentsName) {
  const auto frames = [](const std::string& style, const std::string& opponent) {
    return play_agents(concat(quick_icebreaker, ",style=", style), opponent,
                       short_rounds(mirror(), 120), 1)
        .replay.frames;
  };
  EXPECT_TRUE(frames("auto", "sample-mcts") == frames("speedrunning", "sample-mcts"));
  EXPECT_FALSE(frames("auto", "sample-mcts") == frames("standard", "sample-mcts"));
  EXPECT_TRUE(frames("auto", "random") == frames("standard", "random"));
}

TEST(Icebreaker, ItsSearchImprovesOnItsNetwork) {
  int lead = 0;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    for (const RoundResult& round :
         play_agents("icebreaker", "ppo:weights=champion", mirror(), seed).result.rounds)
      lead += round.hp.p1 - round.hp.p2;
  }
  EXPECT_GT(lead, 0);
}

TEST(Halving, TriesEveryCandidateThatItKeepsWithinTheBudget) {
  for (int budget = 0; budget <= 200; ++budget) {
    for (int proposed = 1; proposed <= action_count; ++proposed) {
      const Halving halving(budget, proposed);
      ASSERT_EQ(halving.candidates, std::max(1, std::min(budget, proposed)));
      ASSERT_EQ(halving.phases > 0, halving.candidates > 1);
      int spent = 0;
      for (int phase = 0; phase < halving.phases; ++phase) {
        ASSERT_GE(halving.rollouts_each(phase), 1) << budget << " for " << proposed;
        spent += halving.rollouts_each(phase) * halving.field(phase);
      }
      ASSERT_LE(spent, budget);
    }
  }
}

TEST(Plans, FightsOnItsSmallestBudget) {
  for (const RoundResult& round :
       play_agents("plans:simulations=32,determinizations=32", "random", mirror(), 1).result.rounds)
    EXPECT_LT(round.hp.p2, 300);
}

class Mixture : public testing::Test {
 protected:
  Mixture() {
    network_[index_of(Action::stand_a)] = 0.96F;
    network_[index_of(Action::stand_b)] = 0.04F;
    habits_.fill(Action::crouch_b);
  }
  static int index_of(Action action) {
    return static_cast<int>(std::ranges::find(gym_actions, action) - gym_actions.begin());
  }
  OpponentMixture after_seeing(Action action, double mixture_rate = 0.12) {
    OpponentMixture mixture(matchup_.characters.p2, {0.9, 0.3, mixture_rate}, false);
    for (int i = 0; i < 60; ++i) mixture.weigh(action, network_, nullptr, habits_);
    return mixture;
  }
  // Of 1,000 simulated choices. The rest of those that the network does not make are habits.
  int times_drawn(const OpponentMixture& mixture, Action action) {
    Random dice(1);
    int times = 0;
    for (int i = 0; i < 1000; ++i)
      times += mixture.draw_model(dice) == OpponentMixture::Model::own_network &&
               mixture.draw(network_, dice) == action;
    return times;
  }

  Matchup matchup_ = mirror();
  Policy::Chances network_{};
  OpponentMixture::Deck habits_{};
};

TEST_F(Mixture, TheNetworksFavouriteMakesAnOpponentFamiliar) {
  EXPECT_GT(after_seeing(Action::stand_a).policy_match(), 0.8);
  EXPECT_DOUBLE_EQ(after_seeing(Action::stand_a, 0).policy_match(), 0.9 * 0.7);
}

TEST_F(Mixture, ItsRareMoveIsExpectedMoreOnceSeen) {
  const OpponentMixture mixture = after_seeing(Action::stand_b);
  EXPECT_LT(mixture.policy_match(), 0.1);
  EXPECT_GT(times_drawn(mixture, Action::stand_b),
            2 * times_drawn(after_seeing(Action::stand_a), Action::stand_b));
}

TEST_F(Mixture, AMoveThatItNeverMakesLeavesTheHabitsInCharge) {
  EXPECT_LT(times_drawn(after_seeing(Action::crouch_b), Action::stand_a), 100);
}

TEST_F(Mixture, TheNetworkThatForetellsTheOpponentTakesOver) {
  Policy::Chances rival{};
  rival[index_of(Action::throw_a)] = 1;
  const auto times_rival_is_drawn = [&](Action seen, int choices) {
    OpponentMixture mixture(matchup_.characters.p2, {0.9, 0.3, 0.12}, true);
    for (int i = 0; i < choices; ++i) mixture.weigh(seen, network_, &rival, habits_);
    Random dice(1);
    int times = 0;
    for (int i = 0; i < 1000; ++i)
      times += mixture.draw_model(dice) == OpponentMixture::Model::rival_network;
    return times;
  };
  EXPECT_NEAR(times_rival_is_drawn(Action::throw_a, 0), 450, 50);
  EXPECT_GT(times_rival_is_drawn(Action::throw_a, 60), 900);
  EXPECT_THAT(times_rival_is_drawn(Action::stand_a, 60),
              testing::AllOf(testing::Gt(0), testing::Lt(60)));
}

TEST(Icebreaker, UsesTheRivalNetworkOnlyToModelItsOpponent) {
  const auto frames = [](const std::string& values) {
    return play_agents("icebreaker:simulations=24,mixture_rate=0," + values, "ppo",
                       short_rounds(mirror(), 200), 1)
        .replay.frames;
  };
  EXPECT_FALSE(frames("policy_share=0.9") == frames("policy_share=0.9,rival_weights=none"));
  EXPECT_TRUE(frames("policy_share=0") == frames("policy_share=0,rival_weights=none"));
}

TEST(Icebreaker, HasARivalNetworkByDefaultOnlyWithoutAnArchetype) {
  EXPECT_THAT(agent_named("icebreaker").files.at("rival_weights")->name,
              testing::EndsWith("rival.net"));
  EXPECT_FALSE(agent_named("icebreaker:archetype=zoning").files.contains("rival_weights"));
  EXPECT_TRUE(
      agent_named("icebreaker:archetype=zoning,rival_weights=ppo").files.contains("rival_weights"));
}

TEST(Icebreaker, RefusesWeightsThatCannotGuideIt) {
  const std::string weights = source_path("aiData/sac/sac.net");
  EXPECT_THAT(error_of([&] { agent_named("icebreaker:weights=" + weights); }),
              HasSubstr("sac.net cannot guide a search"));
  EXPECT_THAT(error_of([&] { agent_named("icebreaker:rival_weights=" + weights); }),
              HasSubstr("sac.net cannot guide a search"));
}

TEST(Mcts, TheExactSimulatorBeatsTheOfficialOne) {
  for (const RoundResult& round :
       play_agents("mcts:playouts=200", "sample-mcts", mirror(), 1).result.rounds)
    EXPECT_EQ(round.winner(), Side::p1);
}

TEST(SampleMcts, HasMctsAisActionsAndBlindSpots) {
  const Matchup matchup = mirror();
  State state = standing(matchup, 600);
  Fighter& self = state.fighters.p1;
  self.energy = max_energy;
  EXPECT_EQ(mcts_actions(matchup.characters.p1, self).size(), 25U);
  EXPECT_EQ(
      mcts_actions(matchup.characters.p1, {.energy = max_energy, .stance = Stance::air}).size(),
      15U);
  const auto after = [&](std::vector<Action> actions) {
    State copy = state;
    simulate_officially(copy, matchup, {actions, {}}, 10);
    return copy.fighters.p1.action;
  };
  EXPECT_EQ(after({Action::stand_b}), Action::stand_b);
  EXPECT_EQ(after({Action::dash}), Action::forward_walk);
  EXPECT_EQ(after({Action::stand_d_df_fa, Action::stand_b}), Action::crouch);
  self.energy = 0;
  EXPECT_EQ(after({Action::throw_b, Action::stand_b}), Action::stand_b);
  EXPECT_EQ(OfficialKeys(Action::air_fa, false).take(), key::up | key::left | key::a);
  EXPECT_EQ(OfficialKeys(Action::air_guard, true).take(), key::up | key::left);
}

TEST(SampleMcts, IsAsStrongWhenLazy) {
  const auto damage_dealt = [](const std::string& agent) {
    double total = 0;
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
      for (const RoundResult& round :
           play_agents(agent, "random", short_rounds(mirror(), 900), seed).result.rounds)
        total += competition_hp - round.hp.p2;
    }
    return total;
  };
  const double full = damage_dealt("sample-mcts");
  const double lazy = damage_dealt("sample-mcts:effort=lazy");
  EXPECT_NE(lazy, full);
  EXPECT_NEAR(lazy / full, 1, 0.2);
}

TEST(SampleMcts, HoldsItsLastKeyWhenItAnswersLate) {
  const auto share_held = [](const std::string& agent) {
    const Replay replay = play_agents(agent, "random", short_rounds(mirror(), 600), 1).replay;
    double presses = 0;
    double held = 0;
    for (std::size_t i = 2; i < replay.frames.size(); ++i) {
      const Key pressed = replay.frames[i - 1].p1.key;
      if ((pressed & key::buttons) == 0 || pressed == replay.frames[i - 2].p1.key) continue;
      ++presses;
      held += replay.frames[i].p1.key == pressed ? 1 : 0;
    }
    return held / presses;
  };
  EXPECT_EQ(share_held("sample-mcts:playouts=30"), 0);
  EXPECT_NEAR(share_held("sample-mcts:playouts=30,timing=realtime"), 0.8, 0.08);
}

TEST(PortableMath, LogAgreesWithTheLibrary) {
  for (const double x : {1e-9, 0.5, 1.0, 2.0, 100.0, 123456.0})
    EXPECT_NEAR(natural_log(x), std::log(x), 1e-11);
}

TEST(AgentSpec, ForgivesCaseAndSpacesAndNamesMistakes) {
  const auto error = [](const char* text) { return error_of([&] { parse_agent_spec(text); }); };
  EXPECT_EQ(parameters_of(parse_agent_spec(" MCTS : Playouts = 50 , ")).front().value, "50");
  EXPECT_THAT(error("icebraker"), HasSubstr("no agent 'icebraker'. Did you mean 'icebreaker'?"));
  EXPECT_THAT(error("mcts:playots=5"),
              HasSubstr("no parameter 'playots'. Did you mean 'playouts'?"));
  EXPECT_THAT(error("mcts:playouts=0"), HasSubstr("from 1 to 1000000"));
  EXPECT_THAT(error("mcts:playouts=1.5"), HasSubstr("whole number"));
  EXPECT_THAT(error("mcts:exploration=nan"), HasSubstr("'nan'"));
  EXPECT_THAT(error("mcts:playouts"), HasSubstr("has no value"));
  EXPECT_THAT(error("mcts:playouts=5,PLAYOUTS=6"), HasSubstr("twice"));
  EXPECT_THAT(error("icebreaker:style=fast"), HasSubstr("auto, standard, speedrunning"));
}

}  // namespace
}  // namespace icebreaker

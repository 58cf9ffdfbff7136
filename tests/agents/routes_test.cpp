#include "agents/icebreaker/routes/route_search.hpp"
#include "agents/prediction/move_agent.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "simulator/rebalance.hpp"
#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

class Routes : public testing::Test {
 protected:
  static constexpr int idle_frames = 40;
  static constexpr RouteSearch::Weights gapless{
      .pace = 0.5, .energy = 0.3, .tempo = 0.2, .closeness = 3};
  static constexpr RouteSearch::Scope scope{180, 24, idle_frames};

  Route search_in_slices_of(std::int64_t frames) {
    search_.begin(start_, gapless, scope);
    while (!search_.is_over()) search_.advance(search_.frames_simulated() + frames, {});
    EXPECT_THAT(search_.best().steps, Not(testing::IsEmpty()));
    return search_.best();
  }

  Matchup matchup_ = mirror();
  State start_ = standing(matchup_, 120);
  RouteSearch search_{matchup_, Side::p1};
};

// With the opponent just stunned, so that a route need have no idle frames.
State after_a_hit(const Matchup& matchup, Side side) {
  State state = standing(matchup, 80);
  begin_action(state, matchup, other(side), Action::stand_recov);
  state.fighters[other(side)].timer = 40;
  state.fighters[other(side)].control = false;
  state.fighters[side].energy = 100;
  return state;
}

TEST(RouteWaves, FindTheSameRouteOnEveryInstructionSet) {
  int found = 0;
  for (std::uint64_t seed = 0; seed < 24; ++seed) {
    Matchup matchup = seed % 3 == 2
                          ? Matchup{{wild_character(seed), wild_character(seed + 1000)}}
                          : rebalanced(Matchup{{bundled("FLOE"), bundled("BERG")}, {90, 90}}, seed);
    matchup.rules = all_rule_sets[seed / 2 % 2];
    const Side side = both_sides[seed % 2];
    const auto route_on = [&](InstructionSet set) {
      RouteSearch search(matchup, side);
      search.begin(after_a_hit(matchup, side), loop_weights, {.horizon = 70, .width = 3});
      search.finish(BatchRules(matchup, set));
      const Route route = search.best();
      return std::tuple(route.moves(), route.end_frame, route.gain, route.knocks_out);
    };
    const auto expected = route_on(InstructionSet::scalar);
    found += std::get<0>(expected).empty() ? 0 : 1;
    for (const InstructionSet set : supported_instruction_sets())
      EXPECT_EQ(route_on(set), expected) << name_of(set) << ", seed " << seed;
  }
  EXPECT_GE(found, 8);
}

TEST_F(Routes, OneWithoutGapsHoldsAVictimWhoMashesKeys) {
  const Route route = search_in_slices_of(1'000'000);
  ASSERT_GE(route.end_frame, start_.frame + scope.horizon);
  State state = start_;
  KeyMasher victim(1);
  const Fighter& self = state.fighters.p1;
  for (const Route::Step& planned : route.steps) {
    ASSERT_TRUE(planned.fits(state)) << "on frame " << state.frame;
    MoveEntry entry(planned.move, self, matchup_.characters.p1);
    do {
      const bool is_awake = state.frame >= start_.frame + idle_frames;
      ASSERT_FALSE(is_awake && state.fighters.p2.control);
      step(state, matchup_,
           {entry.key(self, matchup_.characters.p1, state.frame),
            is_awake ? victim.next() : key::none});
    } while (!entry.is_over() || !can_choose(self, matchup_.characters.p1));
  }
  EXPECT_EQ(competition_hp - state.fighters.p2.hp, route.damage);
  EXPECT_LT(state.fighters.p2.hp, competition_hp - 50);
}

TEST_F(Routes, ASearchThatIsSpreadOverFramesFindsTheSame) {
  EXPECT_EQ(search_in_slices_of(500).moves(), search_in_slices_of(1'000'000).moves());
}

TEST_F(Routes, KnownMovesGiveARouteBeforeAnySearch) {
  const std::vector<Action> known = search_in_slices_of(1'000'000).moves();
  search_.begin(start_, gapless, scope);
  EXPECT_THAT(search_.best().steps, testing::IsEmpty());
  search_.try_moves(known);
  EXPECT_EQ(search_.best().moves(), known);
}

TEST_F(Routes, ThereIsNoneToAnOpponentWhoIsFree) {
  search_.begin(standing(matchup_, 500), gapless, {120, 6});
  search_.advance(1'000'000, {});
  EXPECT_TRUE(search_.is_over());
  EXPECT_THAT(search_.best().steps, testing::IsEmpty());
}

TEST(Router, SpeedrunsFasterOnDataThatNoNetworkHasSeen) {
  const auto frames_taken = [](const std::string& more) {
    int frames = 0;
    for (const std::uint64_t seed : {11, 12}) {
      const Character secret = rebalanced(bundled("SLEET"), seed);
      for (const RoundResult& round :
           play_agents(quick_icebreaker + more, "sample-mcts:effort=lazy", {{secret, secret}}, seed)
               .result.rounds) {
        EXPECT_EQ(round.hp.p2, 0);
        frames += round.frames;
      }
    }
    return frames;
  };
  EXPECT_LT(frames_taken(""), 0.9 * frames_taken(",speed_route_budget=0"));
}

// It never attacks.
class Coward : public MoveAgent {
 public:
  explicit Coward(Action refuge) : refuge_(refuge) {}

 private:
  Action choose(const State& now, const ActionList& /*options*/,
                const Deadline& /*deadline*/) override {
    const bool runs = refuge_ == Action::back_step || refuge_ == Action::back_jump;
    if (now.fighters[side()].stance == Stance::air) return Action::air_guard;
    const bool is_trapped =
        room_behind(now, matchup(), side()) < 100 && distance_x(now, matchup()) < 200;
    return runs && is_trapped ? Action::for_jump : refuge_;
  }

  Action refuge_;
};

class Cowards : public testing::TestWithParam<Action> {};

TEST_P(Cowards, LoseEveryRound) {
  const AgentSpec champion = agent_named(quick_icebreaker);
  for (const char* name : {"FLOE", "SLEET", "BERG"}) {
    NativeSeat ours([&](std::uint64_t seed) { return make_agent(champion, seed); });
    NativeSeat theirs([](std::uint64_t) { return std::make_unique<Coward>(GetParam()); });
    Matchup matchup = mirror(name);
    matchup.rounds = 1;
    EXPECT_EQ(play_game({matchup, {}, 1}, {&ours, &theirs}).rounds.at(0).winner(), Side::p1)
        << name;
  }
}

INSTANTIATE_TEST_SUITE_P(Champion, Cowards,
                         testing::Values(Action::stand, Action::crouch_guard, Action::stand_guard,
                                         Action::back_step, Action::back_jump),
                         [](const auto& test) { return to_text(name_of(test.param)); });

}  // namespace
}  // namespace icebreaker

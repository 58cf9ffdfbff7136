#include "agents/prediction/determinizations.hpp"
#include "agents/prediction/habit_model.hpp"
#include "agents/prediction/state_history.hpp"
#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

// The server's side of one round, for a bot that plays P1.
class ServedRound {
 public:
  explicit ServedRound(const Matchup& rules)
      : matchup(rules), timeline({rules, {}}, Side::p1), states{opening_state(rules)} {}

  void play(Key ours, Key theirs) {
    states.push_back(states.back());
    step(states.back(), matchup, {ours, theirs});
  }

  void show() {
    FrameData frame{.empty = states.back().frame <= hidden_frames,
                    .sprites = {matchup.characters.p1.sprite, matchup.characters.p2.sprite}};
    if (!frame.empty) frame.state = states[states.back().frame - hidden_frames];
    for (const Side side : both_sides) frame.state.fighters[side].keys = {};
    timeline.observe(frame, states.back().fighters.p1.control);
  }

  void answer_and_play(Key ours, Key theirs = key::none) {
    timeline.record_answer(ours);
    play(ours, theirs);
    show();
  }

  Matchup matchup;
  Timeline timeline;
  std::vector<State> states;
};

// Histories may differ beyond the 30 frames that matter.
bool same_fight(State a, State b) {
  for (const Side side : both_sides) a.fighters[side].keys = b.fighters[side].keys = {};
  return a == b;
}

TEST(Timeline, CountsFramesFromTheBreakAndPredictsAPassiveOpponentExactly) {
  ServedRound round(Matchup{{bundled("SLEET"), bundled("BERG")}});
  for (int frame = 0; frame < break_frames; ++frame) {
    round.show();
    EXPECT_EQ(round.timeline.next_frame(), 0);
  }
  KeyMasher masher(1);
  for (int frame = 1; frame < 1500; ++frame) {
    round.answer_and_play(masher.next());
    ASSERT_EQ(round.timeline.next_frame(), frame);
    if (frame > hidden_frames) {
      ASSERT_TRUE(same_fight(round.timeline.predict(), round.states.back())) << "frame " << frame;
    }
  }
  EXPECT_LT(round.states.back().fighters.p2.hp, 400);
  EXPECT_TRUE(opening_state(round.timeline.matchup()) == round.states.front())
      << "the start offsets were not learned";
  round.timeline.observe({}, false);
  EXPECT_EQ(round.timeline.next_frame(), 0);
}

TEST(StateHistory, ASideBelievesNothingOfAnAttackUntilItIsShown) {
  const Matchup matchup = mirror();
  StateHistory history(matchup);
  State start = standing(matchup, 600);
  start.frame = 100;
  history.show(start);
  constexpr int pressed = 120;
  Forecast belief;
  for (int frame = start.frame; frame < pressed + hidden_frames + 2; ++frame) {
    history.simulate(frame, {key::none, frame == pressed ? key::b : key::none});
    const auto sees_the_kick = [&](Side side) {
      history.forecast(side, frame + 1, belief);
      return belief.state.fighters.p2.action == Action::stand_b;
    };
    EXPECT_EQ(sees_the_kick(Side::p2), frame >= pressed) << frame;
    EXPECT_EQ(sees_the_kick(Side::p1), frame >= pressed + hidden_frames) << frame;
  }
}

TEST(Timeline, AllowsForLateAnswers) {
  ServedRound round(mirror());
  KeyMasher masher(2);
  Random random(3);
  Key played = key::none;
  for (int call = 0; call < 1000; ++call) {
    const Key answer = masher.next();
    round.timeline.record_answer(answer);
    for (int missed = call > 20 && random.below(5) == 0 ? random.between(1, 40) : 0; missed > 0;
         --missed)
      round.play(played, key::none);
    round.play(played = answer, key::none);
    round.show();
    if (call > 20) {
      ASSERT_TRUE(same_fight(round.timeline.predict(), round.states.back())) << "call " << call;
    }
  }
}

TEST(Determinizations, AHiddenHitShowsInTheControlFlag) {
  ServedRound round(mirror());
  for (int frame = 0; frame < 20; ++frame) round.answer_and_play(key::none);
  while (distance_x(round.states.back(), round.matchup) > 80)
    round.answer_and_play(key::none, key::left);
  for (int frame = 0; frame < 40; ++frame) round.answer_and_play(key::none);
  const BatchRules rules(round.matchup);
  Determinizations determinizations(rules, 8);
  Random random(1);
  const auto guesses_with_control = [&] {
    determinizations.draw(round.timeline, Habits::uniform(), random);
    return std::ranges::count_if(determinizations.examples(),
                                 [](const State& state) { return state.fighters.p1.control; });
  };
  EXPECT_EQ(guesses_with_control(), Batch::size);

  for (int frame = 0; frame < 8; ++frame) round.answer_and_play(key::none, key::a);
  ASSERT_EQ(round.timeline.known().fighters.p1.hp, 400);
  ASSERT_LT(round.states.back().fighters.p1.hp, 400);
  EXPECT_EQ(guesses_with_control(), 0);
  for (const State& state : determinizations.examples()) {
    EXPECT_LT(state.fighters.p1.hp, 400);
    EXPECT_EQ(state.frame, round.states.back().frame);
  }
}

TEST(HabitModel, LearnsASpecialAndNotTheMotionThatEntersIt) {
  const Matchup matchup = mirror();
  HabitModel model(matchup, Side::p2, {0.5, 4, 1});
  const std::array plan{Move{Action::stand_f_d_dfa}};
  int situation = 0;
  for (int time = 0; time < 40; ++time) {
    State state = standing(matchup, 600);
    situation = situation_of(state, matchup, Side::p2).index();
    PerSide<Pilot> pilots{};
    for (int frame = 0; frame < 10; ++frame) {
      const State before = state;
      play(state, pilots, matchup, {{}, {.plan = plan}}, 1);
      model.observe(before, state, matchup);
    }
  }
  Random random(1);
  const auto& deck = model.habits(random).decks[situation];
  EXPECT_GT(std::ranges::count(deck, Action::stand_f_d_dfa), Habits::deck_size * 3 / 4);
  EXPECT_EQ(model.tallies()[situation].chosen[index_of(Action::crouch)], 0);

  const std::string memory = habit_memory_text(model.tallies());
  EXPECT_EQ(parse_habit_memory(memory)[situation].chosen[index_of(Action::stand_f_d_dfa)], 40);
  EXPECT_THAT(error_of([&] { parse_habit_memory(memory.substr(0, 500)); }),
              HasSubstr("not valid JSON"));
  EXPECT_THAT(
      error_of([] { parse_habit_memory(R"({"format": "icebreaker-habits", "version": 1})"); }),
      HasSubstr("64 rows"));
}

TEST(HabitPrior, AttacksThatCannotReachGetNoWeight) {
  const SituationWeights habits = sensible_habits(mirror(), Side::p1, 0);
  EXPECT_GT(habits[Situation{.range = 1}.index()][index_of(Action::stand_a)], 0);
  EXPECT_EQ(habits[Situation{.range = 6}.index()][index_of(Action::stand_a)], 0);
  EXPECT_GT(habits[Situation{.range = 6}.index()][index_of(Action::dash)], 0.1);
}

// One replays keys and the other the actions that it has seen. So they can part after a hidden
// surprise, or where a blow cut off an action on its first frame.
TEST(StateHistory, ForecastsAsTheTimelineDoes) {
  ServedRound round(mirror());
  StateHistory history(round.matchup);
  history.show(round.states.back());
  KeyMasher ours(1);
  KeyMasher theirs(2);
  int compared = 0;
  int agreeing = 0;
  int foreseen = 0;
  for (int frame = 0; frame < 3000 && !round_over(round.states.back(), round.matchup); ++frame) {
    round.answer_and_play(ours.next(), theirs.next());
    history.show(round.states.back());
    if (frame < hidden_frames) continue;
    const Forecast by_keys = round.timeline.forecast();
    Forecast by_actions;
    history.forecast(Side::p1, frame + 1, by_actions);
    const auto facts = [](const Forecast& forecast) {
      const auto& [self, foe] = forecast.state.fighters;
      // A held key reads as another pose once the fighter has turned.
      const Action doing = foe.control ? Action::stand : foe.action;
      return std::tuple(forecast.state.frame, self.action, self.x, self.y, self.hp, doing, foe.x,
                        foe.y, foe.hp, forecast.their_free_frames, forecast.surprising_frames);
    };
    ++compared;
    agreeing += facts(by_keys) == facts(by_actions) ? 1 : 0;
    const bool unhurt = round.states.back().fighters.p1.hp ==
                        round.states[frame + 1 - hidden_frames].fighters.p1.hp;
    if (unhurt && same_fight(by_keys.state, round.states.back())) {
      ++foreseen;
      EXPECT_EQ(facts(by_keys), facts(by_actions)) << "frame " << frame;
    }
  }
  EXPECT_GT(foreseen, 300);
  EXPECT_GT(agreeing, 0.95 * compared);
}

// What a forecast is, with nothing kept from frame to frame.
Forecast replayed(const ServedRound& round) {
  const Timeline& timeline = round.timeline;
  Forecast forecast{timeline.known()};
  State& state = forecast.state;
  state.fighters.p1.keys = {};
  for (int frame = std::max(0, state.frame - history_frames); frame < state.frame; ++frame)
    state.fighters.p1.keys.push(timeline.own_key(frame), frame);
  EXPECT_TRUE(state == timeline.known()) << "frame " << state.frame;
  const Levers held = command_for(held_action(state.fighters.p2)).last();
  while (state.frame < timeline.next_frame()) {
    forecast.their_free_frames += state.fighters.p2.control ? 1 : 0;
    step(state, timeline.matchup(),
         {timeline.own_key(state.frame), key_for(held, key::none, state.fighters.p2.facing_right)});
    if (timeline.control_after(state.frame - 1) == !state.fighters.p1.control)
      ++forecast.surprising_frames;
  }
  return forecast;
}

TEST(Timeline, RollsItsForecastOnToWhatAReplayWouldGive) {
  for (const int longest_gap : {1, 6, 50}) {
    ServedRound round(Matchup{{bundled("SLEET"), bundled("FLOE")}, {5000, 5000}});
    KeyMasher ours(longest_gap);
    KeyMasher theirs(2);
    Random random(3);
    for (int frame = 0; frame < 3000; ++frame) {
      const Key their_key = frame / 200 % 2 == 0 ? theirs.next() : key::left;
      if (random.below(150) == 0) round.play(key::none, their_key);  // A frame is missed.
      round.answer_and_play(ours.next(), their_key);
      if (random.below(longest_gap) != 0) continue;
      const Forecast rolled = round.timeline.forecast();
      const Forecast expected = replayed(round);
      ASSERT_TRUE(rolled.state == expected.state) << "frame " << frame;
      ASSERT_EQ(rolled.surprising_frames, expected.surprising_frames);
      ASSERT_EQ(rolled.their_free_frames, expected.their_free_frames);
    }
  }
}

TEST(StateHistory, ABranchForecastsAsItsParentWouldHave) {
  const Matchup matchup = mirror();
  StateHistory straight(matchup);
  straight.show(standing(matchup, 150));
  KeyMasher masher(1);
  for (int start = 0; start < 600; start += 23) {
    const StateHistory parent = straight;
    StateHistory branch(matchup);
    branch.branch_from(parent, start);
    for (int frame = start; frame < start + 23; ++frame) {
      const PerSide<Key> keys{masher.next(), masher.next()};
      straight.simulate(frame, keys);
      branch.simulate(frame, keys);
      std::array<Forecast, 2> both;
      straight.forecast(Side::p2, frame + 1, both[0]);
      branch.forecast(Side::p2, frame + 1, both[1]);
      ASSERT_TRUE(both[0].state == both[1].state) << "frame " << frame;
      ASSERT_EQ(both[0].surprising_frames, both[1].surprising_frames);
    }
  }
}

}  // namespace
}  // namespace icebreaker

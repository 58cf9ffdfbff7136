#include "simulator/batch/batch.hpp"

#include "simulator/batch/scripted_games.hpp"
#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

class BatchTest : public testing::TestWithParam<InstructionSet> {
 protected:
  // Steps a batch and 32 scalar games with the same keys. Returns the frames spent in the lanes.
  static int compare_steps(const Matchup& matchup, std::uint64_t seed, int frames,
                           const State& start) {
    const BatchRules rules(matchup, GetParam());
    Batch batch(rules);
    batch.fill(start, 0);
    std::vector states(Batch::size, start);
    std::vector<KeyMasher> mashers;
    mashers.reserve(Batch::size);
    for (int game = 0; game < Batch::size; ++game) mashers.emplace_back(derive_seed(seed, game));
    int frames_in_lanes = 0;
    for (int frame = 0; frame < frames; ++frame) {
      std::array<PerSide<Key>, Batch::size> keys{};
      for (int game = 0; game < Batch::size; ++game) {
        keys[game] = {mashers[game].next(), mashers[(game + 1) % Batch::size].next()};
        if (!round_over(states[game], matchup)) step(states[game], matchup, keys[game]);
      }
      batch.step(keys);
      frames_in_lanes += batch.instruction_set() == GetParam() ? 1 : 0;
      for (int game = 0; game < Batch::size; ++game) {
        if (batch.state(game) == states[game]) continue;
        ADD_FAILURE() << "seed " << seed << ", frame " << frame << ", game " << game;
        return 0;
      }
    }
    return frames_in_lanes;
  }

  static int compare_steps(const Matchup& matchup, std::uint64_t seed, int frames) {
    return compare_steps(matchup, seed, frames, opening_state(matchup));
  }
};

TEST_P(BatchTest, StepsLikeTheScalarStepWithOurCharacters) {
  EXPECT_EQ(compare_steps({{bundled("FLOE"), bundled("BERG")}, {150, 150}}, 1, 3700), 3700);
  EXPECT_EQ(compare_steps({{bundled("SLEET"), bundled("FLOE")}, {0, 0}, false}, 2, 1500), 1500);
}

TEST_P(BatchTest, StepsLikeTheScalarStepWithWildCharacters) {
  constexpr int matchups = 40;
  constexpr int frames = 400;
  for (const RuleSet rules : all_rule_sets) {
    SCOPED_TRACE(name_of(rules));
    int frames_in_lanes = 0;
    for (std::uint64_t seed = 0; seed < matchups; ++seed) {
      Matchup matchup{{wild_character(seed), wild_character(seed + 1000)}, {200, 300}};
      matchup.rules = rules;
      frames_in_lanes += compare_steps(matchup, seed, frames);
    }
    EXPECT_GT(frames_in_lanes, matchups * frames * 3 / 4) << "the vector rules were hardly tried";
  }
}

TEST_P(BatchTest, GivesTheComboBonusAtEveryCount) {
  const Matchup matchup = mirror();
  for (int combo = 0; combo < 24; ++combo) {
    State state = standing(matchup, 90);
    state.fighters.p1.combo = state.fighters.p2.combo = combo;
    compare_steps(matchup, combo, 30, state);
  }
}

TEST_P(BatchTest, LeavesTheLanesRatherThanOverflow) {
  SKIP_UNLESS(GetParam() != InstructionSet::scalar, "it has no lanes");
  EXPECT_EQ(
      compare_steps({{wild_character(1, 300), wild_character(2, 300)}, {0, 0}, false}, 1, 300), 0);

  Matchup bruising = mirror();
  bruising.knockouts = false;
  for (Motion& motion : bruising.characters.p1.motions) motion.attack.hit_damage = 1000;
  EXPECT_THAT(compare_steps(bruising, 2, 3000), AllOf(testing::Gt(0), testing::Lt(3000)));

  Matchup crowded = mirror();
  for (Motion& motion : crowded.characters.p2.motions) {
    motion.attack = {.box = {0, 1, -900, -899}, .speed_x = 1, .start_up = 1, .active = 400};
  }
  EXPECT_THAT(compare_steps(crowded, 3, 400), AllOf(testing::Gt(0), testing::Lt(400)));
}

TEST_P(BatchTest, PlaysLikeTheScalarRollout) {
  const Habits habits = Habits::uniform();
  for (std::uint64_t seed = 0; seed < 45; ++seed) {
    Random random(seed);
    Matchup matchup =
        seed % 3 == 0 ? mirror() : Matchup{{wild_character(seed), wild_character(seed + 1000)}};
    matchup.start_hp = {60, 120};
    matchup.rules = seed < 30 ? RuleSet::v4_50 : RuleSet::v7_1;
    const BatchRules rules(matchup, GetParam());
    Batch batch(rules);
    std::vector states(Batch::size, opening_state(matchup));
    std::vector<PerSide<Pilot>> pilots;
    for (int game = 0; game < Batch::size; ++game)
      batch.set(game, states[game], pilots.emplace_back(seeded_pilots(random.next())));
    std::array<Move, 6> plan;
    for (Move& move : plan)
      move = {random.pick(all_actions), static_cast<std::uint8_t>(random.between(1, 3))};

    for (int part = 0; part < 20; ++part) {
      PerSide<Strategy> strategies{{plan, &habits}, {.habits = part % 7 == 6 ? nullptr : &habits}};
      if (part % 5 == 4) strategies.p1.forced_key = static_cast<Key>(random.below(128));
      const int frames = random.between(0, 70);
      Batch copy(rules);
      copy = batch;
      copy.play(strategies, frames);
      batch = copy;
      for (int game = 0; game < Batch::size; ++game) {
        State& state = states[game];
        play(state, pilots[game], matchup, strategies, frames);
        ASSERT_TRUE(batch.state(game) == state)
            << "seed " << seed << ", part " << part << ", game " << game;
        ASSERT_TRUE(batch.pilots(game) == pilots[game]);
        const Fighter& p2 = state.fighters.p2;
        ASSERT_EQ(batch.frames()[game], state.frame);
        ASSERT_EQ(batch.hp(Side::p2)[game], p2.hp);
        ASSERT_EQ(batch.energy(Side::p2)[game], p2.energy);
        ASSERT_EQ(batch.centre_x(Side::p2)[game], p2.body(matchup.characters.p2).centre_x());
        ASSERT_EQ(batch.frames_without_control(Side::p2)[game],
                  p2.control ? 0 : std::max(p2.timer, 1));
      }
    }
  }
}

// Returns how many went through the lanes.
int compare_scripts(const Matchup& matchup, InstructionSet set, int count, std::uint64_t seed) {
  Random random(seed);
  KeyMasher masher(seed);
  std::vector<State> starts;
  std::vector<State> ends(count);
  std::vector<ScriptedGame> games(count);
  State state = opening_state(matchup);
  for (int game = 0; game < count; ++game) {
    for (int frame = 0; frame < 9; ++frame) step(state, matchup, {masher.next(), masher.next()});
    starts.push_back(state);
  }
  for (int game = 0; game < count; ++game) {
    games[game] = {&starts[game], &ends[game], {.frames = game % 20 == 19 ? 3 : Script::capacity}};
    for (PerSide<Action>& actions : games[game].script.actions)
      actions = {random.pick(all_actions), random.pick(all_actions)};
  }
  const int in_lanes = play_together(BatchRules(matchup, set), games);
  for (int game = 0; game < count; ++game) {
    EXPECT_TRUE(play(starts[game], matchup, games[game].script) == games[game].controls) << game;
    EXPECT_TRUE(starts[game] == ends[game]) << "seed " << seed << ", game " << game;
  }
  return in_lanes;
}

TEST_P(BatchTest, PlaysScriptsLikeTheScalarStep) {
  int games = 0;
  int in_lanes = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    Matchup matchup = seed % 3 == 0 ? Matchup{{bundled("FLOE"), bundled("BERG")}}
                                    : Matchup{{wild_character(seed), wild_character(seed + 1000)}};
    matchup.rules = all_rule_sets[seed % 2];
    // The last of these outgrow the lanes as they play.
    if (seed >= 54) matchup.start_hp = {-9980, -9980};
    const int count = 1 + static_cast<int>(seed * 7 % 75);
    games += count;
    in_lanes += compare_scripts(matchup, GetParam(), count, seed);
  }
  EXPECT_EQ(in_lanes > games / 2, GetParam() != InstructionSet::scalar) << in_lanes;
}

INSTANTIATE_TEST_SUITE_P(EachInstructionSet, BatchTest,
                         testing::ValuesIn(supported_instruction_sets()),
                         [](const auto& test) { return std::string(name_of(test.param)); });

}  // namespace
}  // namespace icebreaker

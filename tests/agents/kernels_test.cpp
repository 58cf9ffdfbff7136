// Each vector kernel and table, against the plain code that it stands for.
#include "agents/neural/policy.hpp"
#include "agents/neural/present_observation.hpp"
#include "agents/portable_math.hpp"
#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

// Calls visit(state, matchup, tables, side) on frames of mashed keys, with tame and wild
// characters.
template <class Visit>
void visit_fights(Visit visit) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Matchup matchup = seed < 4 ? Matchup{{bundled("SLEET"), bundled("BERG")}}
                               : Matchup{{wild_character(seed), wild_character(seed + 50)}};
    matchup.rules = all_rule_sets[seed % 2];
    const MoveTables tables(matchup);
    KeyMasher ours(seed);
    KeyMasher theirs(seed + 100);
    for (State state = opening_state(matchup); state.frame < 900;) {
      step(state, matchup, {ours.next(), theirs.next()});
      if (state.frame % 5 < 2) visit(state, matchup, tables, both_sides[state.frame % 5]);
    }
  }
}

TEST(Kernels, FindTheFramesToAHitThatReachFinds) {
  int landing = 0;
  visit_fights(
      [&](const State& state, const Matchup& matchup, const MoveTables& tables, Side side) {
        const Fighter& self = state.fighters[side];
        const Reach reach(state, matchup, side);
        AttackTable::Column expected{};
        expected.fill(AttackTable::never);
        for (std::size_t i = 0; i < attack_actions.size(); ++i) {
          const Action action = attack_actions[i];
          int& frames = expected[AttackTable::lanes[i]];
          if (can_be_asked_for(action, self.stance == Stance::air) &&
              matchup.characters[side][action].cost() <= self.energy)
            frames = reach.frames_to_hit(action).value_or(AttackTable::never);
          landing += frames != AttackTable::never ? 1 : 0;
        }
        for (const InstructionSet set : supported_instruction_sets()) {
          AttackTable::Column found{};
          neural_kernels(set).reach(tables.attacks[side], {state, matchup, side}, found);
          ASSERT_TRUE(found == expected) << name_of(set) << ", frame " << state.frame;
        }
      });
  EXPECT_GT(landing, 3000);
}

TEST(MaskTable, AllowsTheOptionsOfAMoveRunner) {
  visit_fights([&](const State& state, const Matchup& matchup, const MoveTables& tables,
                   Side side) {
    const Fighter& self = state.fighters[side];
    const Character& character = matchup.characters[side];
    ASSERT_EQ(tables.masks[side].options(self, character), mask_of(options_for(self, character)));
    ActionList affordable = affordable_actions(character, self);
    affordable.push_back(self.stance == Stance::air ? Action::air : Action::stand);
    ASSERT_EQ(tables.masks[side].affordable(self), mask_of(affordable));
  });
}

TEST(PolicyBatch, GivesEachTheOpinionThatItGetsAloneOnEveryInstructionSet) {
  const Weights weights = parse_weights(*agent_named("ppo").files.at("weights"));
  const Policy reference(weights, "", InstructionSet::scalar);
  Network::Scratch scratch;
  for (const InstructionSet set : supported_instruction_sets()) {
    const Policy policy(weights, "", set);
    for (const double temperature : {0.0, 0.6, 1.0}) {
      PolicyBatch batch(policy, temperature);
      const Matchup matchup = mirror();
      const MoveTables tables(matchup);
      KeyMasher masher(1);
      for (State state = opening_state(matchup); state.frame < 700;) {
        step(state, matchup, {masher.next(), masher.next()});
        if (state.frame % 19 != 0) continue;
        encode_present({state}, matchup, tables, Side::p1,
                       batch.add(tables.masks.p1.affordable(state.fighters.p1)),
                       neural_kernels(set));
      }
      batch.evaluate();
      for (int row = 0; row < batch.size(); ++row) {
        const Policy::Opinion alone =
            reference.consider(batch.observation(row), batch.mask(row), temperature, scratch);
        EXPECT_EQ(batch.opinion(row).chances, alone.chances) << name_of(set) << ", row " << row;
        EXPECT_EQ(batch.opinion(row).value, alone.value);
      }
    }
  }
}

TEST(DrawWeighted, DrawsFromAnArrayAsFromAnyList) {
  Random random(1);
  for (int draw = 0; draw < 5000; ++draw) {
    Policy::Chances chances{};
    for (int left = random.between(1, 40); left > 0; --left)
      chances[random.below(action_count)] =
          static_cast<float>(exponential(-12 * random.fraction()));
    Random first(draw);
    Random second(draw);
    ASSERT_EQ(draw_weighted(chances, first),
              draw_weighted(std::vector(chances.begin(), chances.end()), second));
  }
}

}  // namespace
}  // namespace icebreaker

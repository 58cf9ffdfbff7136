#include "simulator/packed/legs.hpp"

#include <deque>

#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

// One game, as a leg plays it and as the scalar step does.
struct Traveller {
  Traveller(Matchup played, std::uint64_t seed) : matchup(std::move(played)), masher(seed) {
    EXPECT_TRUE(packed.pack(state, matchup));
    twin = packed;
  }

  void add_leg(Random& random, LegQueue& queue) {
    keys.resize(random.below(2) == 0 ? 1 : random.between(2, Leg::most_frames));
    for (PerSide<Key>& both : keys) both = {masher.next(), masher.next()};
    // A leg with a side that holds is a forecast, and the game does not go on from it.
    const auto lever = static_cast<std::int16_t>(lever::cancelled[random.below(16)]);
    holding = random.below(3) == 0 ? Holding{static_cast<std::int16_t>(random.below(2)), lever}
                                   : Holding{};
    const int frames = static_cast<int>(keys.size());
    play_alone({&rules, &packed, &twin, keys.data(), frames, holding});
    queue.add({&rules, &packed, &result, keys.data(), frames, holding, this});
  }

  // Returns false if the game cannot go on.
  bool check_leg() {
    State expected = state;
    for (const PerSide<Key> both : keys) step_leg(expected, matchup, both, holding);
    if (result.game.frame == outgrown) {
      EXPECT_FALSE(twin.pack(expected, matchup));
      return false;
    }
    State found;
    result.unpack(matchup, found);
    if (holding.side != Holding::nobody)
      found.fighters[both_sides[holding.side]].keys =
          expected.fighters[both_sides[holding.side]].keys;
    EXPECT_TRUE(found == expected) << "frame " << state.frame;
    EXPECT_TRUE(result.recent.controls == twin.recent.controls &&
                result.recent.input == twin.recent.input);
    if (holding.side != Holding::nobody) return true;
    state = expected;
    packed = result;
    return packed.has_room();
  }

  Matchup matchup;
  PackedRules rules{matchup};
  KeyMasher masher;
  State state = opening_state(matchup);
  PackedGame packed{}, result{}, twin{};
  std::vector<PerSide<Key>> keys;
  Holding holding;
};

class Legs : public testing::TestWithParam<InstructionSet> {
 protected:
  // Returns how many of the games lasted.
  static int travel(std::deque<Traveller>& games, int frames) {
    Random random(1);
    LegQueue queue(GetParam());
    for (Traveller& game : games) game.add_leg(random, queue);
    int lasted = 0;
    while (queue.size() > 0 && !HasFailure()) {
      for (void* owner : queue.play_some()) {
        Traveller& game = *static_cast<Traveller*>(owner);
        if (!game.check_leg()) continue;
        game.state.frame < frames ? game.add_leg(random, queue) : void(++lasted);
      }
    }
    return lasted;
  }
};

TEST_P(Legs, PlayLikeTheScalarStepWithOtherCharactersInEachLane) {
  std::deque<Traveller> games;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    Matchup matchup = seed % 4 == 0 ? Matchup{{bundled("FLOE"), bundled("BERG")}}
                                    : Matchup{{wild_character(seed), wild_character(seed + 1000)}};
    matchup.rules = all_rule_sets[seed / 4 % 2];
    games.emplace_back(matchup, seed);
  }
  EXPECT_GT(travel(games, 600), 80);
}

TEST_P(Legs, OneThatOutgrowsTheLanesSpoilsNoOther) {
  Matchup crowded = mirror();
  for (Motion& motion : crowded.characters.p2.motions)
    motion.attack = {.box = {0, 1, -900, -899}, .speed_x = 1, .start_up = 1, .active = 4000};
  Matchup bruising = mirror();
  bruising.start_hp = {-9990, -9990};
  std::deque<Traveller> games;
  for (int seed = 0; seed < 90; ++seed)
    games.emplace_back(std::array{mirror(), crowded, bruising}[seed % 3], seed);
  EXPECT_THAT(travel(games, 1500), AllOf(testing::Ge(30), testing::Lt(45)));
}

INSTANTIATE_TEST_SUITE_P(EachInstructionSet, Legs, testing::ValuesIn(supported_instruction_sets()),
                         [](const auto& test) { return std::string(name_of(test.param)); });

}  // namespace
}  // namespace icebreaker

#include <boost/algorithm/string/replace.hpp>

#include "agents/evolved/brain.hpp"
#include "agents/neural/policy.hpp"
#include "agents/neural/present_observation.hpp"
#include "simulator/step.hpp"
#include "simulator/verify.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

TEST(Weights, RoundTripAndAreRefusedByName) {
  const Weights weights{"data-1", "frameskip", filled(perceptron({143, 8, 56})), "a command"};
  const std::string bytes = weights_bytes(weights);
  EXPECT_TRUE(parse_weights({"", bytes}) == weights);
  const auto error = [](const std::string& text) {
    return error_of([&] { return Policy({"my.net", text}); });
  };
  const auto edited = [&](const char* from, const char* to) {
    return error(boost::replace_first_copy(bytes, from, to));
  };
  std::string altered = bytes;
  altered.back() ^= 1;
  for (const std::string& damaged : {bytes.substr(0, bytes.size() - 4), altered, std::string()})
    EXPECT_THAT(error(damaged), testing::StartsWith("my.net"));
  EXPECT_THAT(edited("data-1", "present-1"), HasSubstr("takes 143 values"));
  EXPECT_THAT(edited("data-1", "data-2"), HasSubstr("no observation 'data-2'"));
  EXPECT_THAT(edited("\"inputs\":8", "\"inputs\":7"), HasSubstr("my.net, layer 2"));
  EXPECT_THAT(edited("\"version\":1", "\"version\":2"), HasSubstr("up to version 1"));
  EXPECT_THAT(error("version https://git-lfs.github.com/spec/v1\n"), HasSubstr("Git LFS pointer"));
}

TEST(Weights, CarrySpritesForCharactersThatHaveNone) {
  const Sprite sprite{.width = 300, .height = 200, .pivot = 150, .start_offset = {-7, 9}};
  const Weights weights{
      "data-1", "frameskip", filled(perceptron({143, 56})), "", {{"KNOWN", sprite}}};
  const std::string bytes = weights_bytes(weights);
  GameData game;
  game.matchup.characters.p1.name = "KNOWN";
  game.matchup.characters.p2.name = "OTHER";
  const PerSide<Character> told = Policy({"", bytes}).with_known_sprites(game).matchup.characters;
  EXPECT_TRUE(told.p1.sprite == sprite);
  EXPECT_TRUE(told.p2.sprite == Sprite{});
  EXPECT_THAT(error_of([&] {
                return Policy({"my.net", boost::replace_first_copy(bytes, "-7", "0.5")});
              }),
              HasSubstr("my.net needs five whole numbers"));
}

TEST(Policy, GivesMaskedActionsNoChance) {
  const Policy policy({"data-1", "frameskip", filled(perceptron({143, 8, 56}))}, "");
  ActionMask mask{};
  mask[3] = mask[40] = 1;
  Network::Scratch scratch;
  const std::vector<float> observation(143, 0.5);
  const Policy::Chances warm = policy.consider(observation, mask, 1, scratch).chances;
  EXPECT_FLOAT_EQ(warm[3] + warm[40], 1);
  EXPECT_EQ(std::ranges::count(warm, 0), 54);
  EXPECT_EQ(policy.consider(observation, mask, 0, scratch).chances[warm[3] > warm[40] ? 3 : 40], 1);
}

TEST(DataObservation, ActionsAreInTheOriginalsOrder) {
  for (const auto& [number, name] : std::map<int, std::string_view>{{0, "AIR"},
                                                                    {3, "AIR_D_DB_BA"},
                                                                    {7, "AIR_DA"},
                                                                    {9, "AIR_F_D_DFA"},
                                                                    {11, "AIR_FA"},
                                                                    {20, "CHANGE_DOWN"},
                                                                    {31, "FOR_JUMP"},
                                                                    {32, "FORWARD_WALK"},
                                                                    {44, "STAND_D_DF_FC"},
                                                                    {45, "STAND_F_D_DFA"},
                                                                    {47, "STAND_FA"},
                                                                    {55, "THROW_SUFFER"}})
    EXPECT_EQ(name_of(gym_actions[number]), name);
}

// A file has only the timer's low byte, and an action that repeats counts far below zero.
int recorded_timer(const Replay& replay, std::size_t at, Side side) {
  const auto record = [&](std::size_t frame) { return replay.frames[frame][side]; };
  std::size_t set = at;
  while (set > 0 && record(set - 1).action == record(set).action &&
         record(set - 1).timer == (record(set).timer + 1) % 256)
    --set;
  return record(set).timer - static_cast<int>(at - set);
}

// What the file's own record of a fighter says that its values must be.
std::map<int, double> recorded_values(const Replay& replay, std::size_t at, Side side,
                                      const Character& character) {
  const FighterRecord& record = replay.frames[at][side];
  const Box& box = character.motions[record.action].body;
  const double middle = (box.left + box.right) / 2.0;
  std::map<int, double> values{
      {0, std::abs(record.hp) / 400.0},
      {1, record.energy / 300.0},
      {2, (record.x + (record.facing_right != 0 ? middle : character.sprite.width - middle)) / 960},
      {3, (record.y + (box.top + box.bottom) / 2.0) / 640},
      {64, recorded_timer(replay, at, side) / 70.0}};
  for (int action = 0; action < 56; ++action) values[8 + action] = action == record.action ? 1 : 0;
  return values;
}

TEST(DataObservation, AgreesWithWhatOfficialReplaysRecord) {
  NEEDS_REFERENCE();
  int frames = 0;
  int flights = 0;
  for (const fs::path& file : list_folder(reference_folder() / "replays/official")) {
    const Replay replay = parse_replay(read_file(file, max_replay_bytes));
    const auto load = [&](Side side) {
      return load_character(reference_folder() / "characters/official" /
                            listed_characters.at(replay.characters[side]));
    };
    const Matchup matchup = matchup_for(replay, {load(Side::p1), load(Side::p2)});
    std::size_t next = 0;
    verify(replay, matchup, [&](const State& state) {
      const std::size_t at = next++;
      if (at % 11 != 0 || next == replay.frames.size() || HasFailure()) return;
      const Side viewer = both_sides[frames++ % 2];
      std::array<float, 143> values{};
      encode_data(state, matchup, viewer, values);
      EXPECT_FLOAT_EQ(values[130], (state.frame - 1) / 3600.0);
      for (const Side side : both_sides) {
        const float* block = &values[side == viewer ? 0 : 65];
        const FighterRecord& now = replay.frames[at][side];
        for (const auto& [index, value] :
             recorded_values(replay, at, side, matchup.characters[side]))
          EXPECT_FLOAT_EQ(block[index], std::clamp(value, 0.0, 1.0)) << file << at << " " << index;
        // In free flight, the next record shows the speed.
        const FighterRecord& then = replay.frames[at + 1][side];
        const Box body = state.fighters[side].body(matchup.characters[side]);
        if (then.action != now.action || then.timer + 1 != now.timer || then.hp != now.hp ||
            then.facing_right != now.facing_right || body.bottom > 600 || body.left < 40 ||
            body.right > 920 || distance_x(state, matchup) < 150)
          continue;
        ++flights;
        const int vx = then.x - now.x;
        const int vy = then.y - now.y;
        EXPECT_THAT(std::vector(block + 4, block + 8),
                    testing::Pointwise(
                        testing::FloatEq(),
                        std::vector<double>{vx >= 0 ? 1.0 : 0, std::min(1.0, std::abs(vx) / 15.0),
                                            vy >= 0 ? 1.0 : 0, std::min(1.0, std::abs(vy) / 28.0)}))
            << file << at;
      }
    });
  }
  EXPECT_GT(frames, 1000);
  EXPECT_GT(flights, 50);
}

TEST(DataObservation, KeepsTheProjectileQuirks) {
  const Matchup matchup = mirror();
  State state = standing(matchup, 600);
  const AttackData& fireball = matchup.characters.p1[Action::stand_d_df_fb].attack;
  const auto shots = [&](Side viewer) {
    std::array<float, 143> values{};
    encode_data(state, matchup, viewer, values);
    return std::vector(values.begin() + 131, values.end());
  };
  state.projectiles.add({.left = 448, .top = 294, .action = Action::stand_d_df_fb, .by_p2 = true});
  const std::vector<float> expected{0,   0,   0, 0, 0, 0, fireball.hit_damage / 200.0F,
                                    0.5, 0.5, 0, 0, 0};
  for (const Side viewer : both_sides) EXPECT_EQ(shots(viewer), expected);
  for (int more = 0; more < 2; ++more) state.projectiles.add(*state.projectiles.begin());
  EXPECT_THAT(shots(Side::p1), testing::Each(0));
}

TEST(PresentObservation, IsMirroredBoundedAndReadsTheFrameData) {
  const auto encoded = [](const State& state, const Matchup& matchup, Side side) {
    std::vector<float> values(present_2_observation_size);
    encode_present({state}, matchup, MoveTables(matchup), side, values);
    return values;
  };
  Matchup matchup = mirror();
  State left = standing(matchup, 120);
  State right = left;
  for (int frame = 0; frame < 3; ++frame) {
    step_with_actions(left, matchup, {Action::stand_fb, Action::stand});
    step_with_actions(right, matchup, {Action::stand, Action::stand_fb});
  }
  const std::vector<float> seen = encoded(left, matchup, Side::p2);
  EXPECT_THAT(encoded(right, matchup, Side::p1),
              testing::Pointwise(testing::FloatNear(0.02), seen));
  matchup.characters.p1[Action::stand_fb].attack.start_up += 5;
  EXPECT_NE(encoded(left, matchup, Side::p2), seen);

  const Matchup wild{{wild_character(1, 100), wild_character(2)}, {0, 0}, false};
  State state = opening_state(wild);
  KeyMasher masher(1);
  for (int frame = 0; frame < 300; ++frame) {
    step(state, wild, {masher.next(), masher.next()});
    ASSERT_THAT(encoded(state, wild, Side::p1),
                testing::Each(AllOf(testing::Ge(-1), testing::Le(1))));
  }
}

TEST(PresentObservation, TheSecondVersionAddsTheRulesAndWhichAttacksLink) {
  Matchup matchup = mirror();
  State state = standing(matchup, 60);
  const auto encoded = [&](int size) {
    std::vector<float> values(size);
    encode_present({state}, matchup, MoveTables(matchup), Side::p1, values);
    return values;
  };
  const auto jab = std::ranges::find(attack_actions, Action::stand_a) - attack_actions.begin();
  const auto jab_links = [&] {
    return encoded(present_2_observation_size)[present_observation_size + 1 + 2 * jab];
  };
  std::vector<float> second = encoded(present_2_observation_size);
  EXPECT_EQ(second[present_observation_size], 0);
  second.resize(present_observation_size);
  EXPECT_EQ(second, encoded(present_observation_size));
  EXPECT_EQ(jab_links(), 0);

  state.fighters.p2.action = Action::stand_recov;
  state.fighters.p2.control = false;
  state.fighters.p2.timer = 20;
  EXPECT_EQ(jab_links(), 1);
  state.fighters.p2.timer = 1;
  EXPECT_EQ(jab_links(), 0);
  matchup.rules = RuleSet::v7_1;
  EXPECT_EQ(encoded(present_2_observation_size)[present_observation_size], 1);
}

}  // namespace
}  // namespace icebreaker

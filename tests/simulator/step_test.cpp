// Rules that recorded games seldom or never reach.
#include "simulator/step.hpp"

#include <deque>

#include "simulator/motion_columns.hpp"
#include "simulator/move_keys.hpp"
#include "simulator/physics.hpp"
#include "simulator/verify.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

// A projectile of P1's that lies on P2.
Attack projectile_on_p2(const State& state, const Matchup& matchup, Action action) {
  const Box body = state.fighters.p2.body(matchup.characters.p2);
  return {.left = body.left, .top = body.top + 100, .action = action};
}

TEST(Step, ComboBonusFallsAwayWithTheCount) {
  const Matchup matchup = mirror();
  const int damage = matchup.characters.p1[Action::stand_d_df_fa].attack.hit_damage;
  for (const auto& [hit, bonus] :
       {std::pair{3, 0}, {4, 5}, {5, 4}, {6, 3}, {7, 2}, {10, 2}, {11, 1}, {20, 1}, {21, 0}}) {
    State state = standing(matchup, 400);
    state.fighters.p1.combo = hit - 1;
    state.projectiles.add(projectile_on_p2(state, matchup, Action::stand_d_df_fa));
    step(state, matchup, {});
    EXPECT_EQ(state.fighters.p2.hp, 400 - damage - bonus) << "hit " << hit;
  }
}

TEST(Step, ComboEndsAfterThirtyFramesWithoutAHit) {
  const Matchup matchup = mirror();
  State state = standing(matchup, 400);
  state.fighters.p1.combo = 2;
  while (state.frame <= 30) step(state, matchup, {});
  EXPECT_EQ(state.fighters.p1.combo, 2);
  step(state, matchup, {});
  EXPECT_EQ(state.fighters.p1.combo, 0);
}

TEST(Step, ACentreAtNegativeXRoundsTowardZero) {
  Matchup matchup = mirror();
  matchup.characters.p1[Action::stand].body = {100, 201, 104, 310};
  State state = standing(matchup, 400);
  Fighter& p1 = state.fighters.p1;
  Fighter& p2 = state.fighters.p2;
  p1.x = -151;  // From -51 to 50: a centre of 0, not -1.
  p2.x -= p2.body(matchup.characters.p2).centre_x();
  ASSERT_EQ(p2.body(matchup.characters.p2).centre_x(), 0);
  step(state, matchup, {});
  EXPECT_FALSE(p1.facing_right) << "a fighter level with the other turns";
}

TEST(Step, AnAirGuardRecoversAsIfStanding) {
  const Matchup matchup = mirror();
  State state = standing(matchup, 400);
  state.fighters.p2.stance = Stance::air;
  state.fighters.p2.y -= 100;
  state.projectiles.add(projectile_on_p2(state, matchup, Action::stand_d_df_fa));
  step(state, matchup, {key::none, key::right});
  EXPECT_EQ(state.fighters.p2.action, Action::stand_guard_recov);
}

TEST(Step, TooManyProjectilesAreReportedAndNotDropped) {
  Matchup matchup = mirror();
  State state = standing(matchup, 400);
  for (int i = 0; i < Projectiles::capacity; ++i) state.projectiles.add({.top = -5000});
  EXPECT_NO_THROW(require_all_projectiles(state, matchup));
  state.projectiles.add({});
  step(state, matchup, {});
  EXPECT_THAT(error_of([&] { require_all_projectiles(state, matchup); }),
              AllOf(HasSubstr("128 projectiles"), HasSubstr("FLOE")));
}

// The history as the rules describe it: 30 frames of number-pad digits.
Action special_by_the_book(const std::deque<Key>& keys, bool facing_right) {
  const auto digit = [&](std::size_t age) {
    if (age >= keys.size() || age >= 30) return 5;
    const auto held = [&](Key bit) { return (keys[age] & bit) != 0 ? 1 : 0; };
    return 5 + 3 * (held(key::up) - held(key::down)) +
           (facing_right ? 1 : -1) * (held(key::right) - held(key::left));
  };
  std::string motion;
  std::size_t age = 0;
  for (int run = 0; run < 3; ++run) {
    while (age < 30 && digit(age) == 5) ++age;
    const int lever = digit(age);
    while (age < 30 && digit(age) == lever) ++age;
    motion += to_text(lever);
  }
  if (motion == "632") return Action::stand_d_df_fa;
  if (motion == "326" || (motion == "323" && digit(age) == 6)) return Action::stand_f_d_dfa;
  return motion == "412" ? Action::stand_d_db_ba : Action::neutral;
}

TEST(KeyHistory, RunsGiveWhatThirtyFramesOfKeysGive) {
  Random random(1);
  const std::array<Key, 7> near_motions{
      0, key::right, key::down, key::down | key::right, key::down | key::left, key::left, key::all};
  KeyHistory history;
  std::deque<Key> keys;
  int specials = 0;
  for (int frame = 0; frame < 200'000;) {
    const Key held = random.pick(near_motions);
    for (int spell = random.below(3) == 0 ? random.between(5, 16) : 1; spell > 0;
         --spell, ++frame) {
      history.push(held, frame);
      keys.push_front(held);
      const bool facing_right = random.below(2) == 0;
      const Action expected = special_by_the_book(keys, facing_right);
      ASSERT_EQ(loaded_special(history, facing_right, frame), expected) << "frame " << frame;
      specials += expected != Action::neutral ? 1 : 0;
    }
  }
  EXPECT_GT(specials, 1000);
}

TEST(KeyHistory, TheFourthLeverCountsUpToTheEdgeOfTheHistory) {
  KeyHistory history;
  int frame = 0;
  for (const Levers lever : {lever::forward, lever::down_forward, lever::down, lever::down_forward})
    history.push(key_for(lever, 0, true), frame++);
  EXPECT_EQ(loaded_special(history, true, 29), Action::stand_f_d_dfa);
  EXPECT_EQ(loaded_special(history, true, 30), Action::neutral);
}

// From any stale history and with either facing, the move that comes out is the one asked for.
TEST(MoveKeys, EveryActionComesOutAsAsked) {
  const Matchup matchup = mirror();
  KeyMasher masher(2);
  int tried = 0;
  for (int trial = 0; trial < 400; ++trial) {
    for (const Action action : all_actions) {
      const bool airborne = can_be_asked_for(action, true);
      if (!airborne && !can_be_asked_for(action, false)) continue;
      const Side side = both_sides[trial % 2];
      State state = standing(matchup, 600);
      Fighter& self = state.fighters[side];
      for (; state.frame < 20 + trial % 23; ++state.frame)
        self.keys.push(masher.next(), state.frame);
      self.energy = max_energy;
      if (airborne) {
        self.stance = Stance::air;
        self.y -= 250;
      }
      KeyPress press;
      for (int frames = 0; !press.completes; ++frames) {
        ASSERT_LT(frames, 6) << name_of(action);
        ASSERT_TRUE(self.control) << name_of(action) << " gave " << name_of(self.action)
                                  << " on the way, in trial " << trial;
        press = next_key(action, self, matchup.characters[side], state.frame);
        PerSide<Key> keys{};
        keys[side] = press.key;
        step(state, matchup, keys);
      }
      ASSERT_EQ(name_of(self.action), name_of(action)) << "trial " << trial;
      ++tried;
    }
  }
  EXPECT_EQ(tried, 400 * 43);  // The other 13 actions happen to a fighter, and no key gives them.
}

TEST(MoveKeys, ASpecialEnteredDuringRecoveryStartsOnTheFirstFreeFrame) {
  const Matchup matchup = mirror();
  State state = standing(matchup, 600);
  Fighter& self = state.fighters.p1;
  self.energy = max_energy;
  step(state, matchup, {key::b, key::none});
  while (!self.control)
    step(
        state, matchup,
        {next_key(Action::stand_d_df_fb, self, matchup.characters.p1, state.frame).key, key::none});
  step(state, matchup,
       {next_key(Action::stand_d_df_fb, self, matchup.characters.p1, state.frame).key, key::none});
  EXPECT_EQ(self.action, Action::stand_d_df_fb);
}

TEST(Limits, NoCharacterThatLoadsComesNearOverflow) {
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Random random(seed);
    Matchup matchup{{wild_character(seed), wild_character(seed + 1)},
                    {0, 0},
                    false,
                    5 * competition_round_frames};
    for (Character* character : {&matchup.characters.p1, &matchup.characters.p2}) {
      for (Motion& motion : character->motions) {
        for_each_column(motion, [&](std::string_view, auto& field) {
          if constexpr (std::is_same_v<decltype(field), int&>) {
            if (random.below(2 + static_cast<int>(seed % 8)) == 0)
              field = random.between(-1, 1) * max_character_value;
          }
        });
      }
    }
    State state = opening_state(matchup);
    KeyMasher masher(seed);
    std::int64_t largest = 0;
    while (!round_over(state, matchup)) {
      step(state, matchup, {masher.next(), masher.next()});
      for (const Fighter& f : {state.fighters.p1, state.fighters.p2}) {
        for (const std::int64_t value : {f.hp, f.energy, f.x, f.y, f.vx, f.vy})
          largest = std::max(largest, std::abs(value));
      }
    }
    EXPECT_LT(largest, 1 << 30) << "seed " << seed;
  }
}

TEST(Drift, EqualsTheStepUntilALanding) {
  Matchup matchup = mirror();
  // A row that outlasts any flight, so that the body keeps its shape.
  Motion& coasting = matchup.characters.p1[Action::stand_recov];
  coasting.frames = 200;
  coasting.lands = false;
  Random random(1);
  for (int trial = 0; trial < 300; ++trial) {
    State state = standing(matchup, 840);
    Fighter& fighter = state.fighters.p1;
    const int height = trial % 2 == 0 ? 0 : random.between(1, 150);
    fighter.action = Action::stand_recov;
    fighter.control = false;
    fighter.timer = coasting.frames - 2;
    fighter.x += 330;
    fighter.y = floor_y - coasting.body.bottom - height;
    fighter.vx = random.between(-7, 7);
    fighter.vy = trial % 4 == 0 ? 0 : random.between(-14, 5);
    const Fighter start = fighter;
    const bool slides = height == 0 && start.vy >= 0;
    for (int frames = 1; frames <= 40; ++frames) {
      step(state, matchup, {});
      const Drift way = drift(start.vx, start.vy, height, frames);
      ASSERT_EQ(way.x, fighter.x - start.x) << trial;
      ASSERT_EQ(way.y, fighter.y - start.y) << trial;
      ASSERT_EQ(way.landed, fighter.body(matchup.characters.p1).bottom == floor_y) << trial;
      if (way.landed && !slides) break;
    }
  }
}

}  // namespace
}  // namespace icebreaker

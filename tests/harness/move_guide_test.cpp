#include "harness/jobs/play/move_guide.hpp"

#include "harness/lineup/catalogue/game_spec.hpp"
#include "simulator/step.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class MoveGuide : public testing::Test {
 protected:
  MoveGuide() { hold(key::none, 60); }

  // Returns what is said of the first of those frames.
  std::string hold(Key held, int frames = 1) {
    std::string said;
    for (int i = 0; i < frames; ++i) {
      const Fighter before = state_.fighters.p1;
      step(state_, matchup_, {held, key::none});
      said += why_no_move(before, state_.fighters.p1, floe(), state_.frame - 1);
    }
    return said;
  }
  std::string roll_and_press(Key button, int diagonal_frames = 2) {
    hold(key::down, 2);
    hold(key::down | key::right, diagonal_frames);
    return hold(key::right | button);
  }
  [[nodiscard]] const Character& floe() const { return matchup_.characters.p1; }

  Catalogue catalogue_{Venue()};
  Matchup matchup_ = matchup_for({.characters = {"FLOE", "FLOE"}}, catalogue_);
  State state_ = opening_state(matchup_);
};

TEST_F(MoveGuide, AMoveIsDescribedByItsData) {
  Character odd = floe();
  Motion& motion = odd[Action::stand_a];
  motion.attack.type = AttackType::low;
  motion.attack.start_up = 30;
  EXPECT_EQ(plain_name(Action::stand_a, odd), "slow low attack");
  EXPECT_EQ(plain_name(Action::throw_a, odd), "throw");
  EXPECT_THAT(json_text(move_list(floe())),
              HasSubstr(concat("\"fireball, ", floe()[Action::stand_d_df_fa].cost(), " energy")));
}

TEST_F(MoveGuide, AMoveThatComesOutNeedsNoWord) {
  state_.fighters.p1.energy = max_energy;
  EXPECT_EQ(roll_and_press(key::a), "");
  EXPECT_EQ(state_.fighters.p1.action, Action::stand_d_df_fa);
}

TEST_F(MoveGuide, ItNamesTheEnergyThatIsLacking) {
  EXPECT_THAT(roll_and_press(key::c),
              HasSubstr(concat("it needs ", floe()[Action::stand_d_df_fc].cost(),
                               " energy, and you have 0")));
}

TEST_F(MoveGuide, ItNamesTheMoveThatHadNotFinished) {
  EXPECT_EQ(hold(key::b), "");
  EXPECT_THAT(hold(key::a), HasSubstr("had not finished"));
}

TEST_F(MoveGuide, ItTellsASkippedDiagonalFromASlowMotion) {
  EXPECT_THAT(roll_and_press(key::a, 0), HasSubstr("roll through the diagonal: ↓↘→"));
  hold(key::none, 90);
  EXPECT_THAT(roll_and_press(key::a, 40), HasSubstr("too slow"));
}

}  // namespace
}  // namespace icebreaker

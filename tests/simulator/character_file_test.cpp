#include "simulator/character_file.hpp"

#include <boost/algorithm/string/replace.hpp>

#include "simulator/rebalance.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

using boost::replace_all_copy;
using boost::replace_first_copy;

class CharacterFile : public testing::Test {
 protected:
  [[nodiscard]] ParsedCharacter parse(const std::string& motions) const {
    return parse_character("FLOE", {"gSetting.txt", settings_text(floe_)}, {"Motion.csv", motions});
  }
  [[nodiscard]] std::string error_with(const std::string& from, const std::string& to) const {
    return error_of([&] { return parse(replace_first_copy(clean_, from, to)); });
  }

  Character floe_ = bundled("FLOE");
  std::string clean_ = motions_text(floe_);
};

TEST_F(CharacterFile, ReadsTheNumbersOfARow) {
  const Motion& fireball = floe_[Action::stand_d_df_fb];
  EXPECT_EQ(fireball.frames, 55);
  EXPECT_EQ(fireball.cost(), 28);
  EXPECT_EQ(fireball.attack.box, (Box{222, 286, 160, 212}));
  EXPECT_EQ(fireball.attack.type, AttackType::high);
  EXPECT_EQ(floe_.sprite, (Sprite{360, 330, 170, {-20, 60}}));
  EXPECT_EQ(clean_, read_file(resource("characters/FLOE/Motion.csv")).text);
}

TEST_F(CharacterFile, OrdinaryVariantsGiveTheSameCharacter) {
  const std::string quoted =
      "\"" + replace_all_copy(replace_all_copy(clean_, ",", "\",\""), "\n", "\"\n\"") + "\"";
  for (const std::string& variant :
       {"\xef\xbb\xbf" + clean_, replace_all_copy(clean_, "\n", "\r\n"),
        replace_all_copy(clean_, "\n", "\r"), replace_all_copy(clean_, ",", ";"),
        replace_all_copy(clean_, ",", "\t"), replace_all_copy(clean_, ",", " , "),
        replace_all_copy(clean_, "\n", ",,\n,,,\n\n"), lower_case(clean_),
        "My character, second try\n\n" + clean_, quoted,
        replace_all_copy(clean_, ",104,", ",104.0,"),
        replace_first_copy(clean_, "HitDamage", "HitDamege")}) {
    const ParsedCharacter parsed = parse(variant);
    EXPECT_TRUE(parsed.character == floe_) << variant.substr(0, 80);
    EXPECT_THAT(parsed.notes, testing::IsEmpty());
  }
}

TEST_F(CharacterFile, SettingsMayHaveOtherSeparatorsAndATitle) {
  for (const char* text :
       {"360;330\r\n170;310;-20;60\r\n400", "Settings\n\n360, 330,,\n170, 310, -20, 60\n",
        "360\t330\n170\t0\t-20\t60", "360,330\n170,,-20,60", ",360,330\n,170,0,-20,60",
        "360  330\n170 0  -20 60"}) {
    EXPECT_EQ(parse_character("FLOE", {"gSetting.txt", text}, {"", clean_}).character.sprite,
              floe_.sprite)
        << text;
  }
  EXPECT_THAT(error_of([&] {
                parse_character("FLOE", {"gSetting.txt", "360,330\n170,0,5"}, {"", clean_});
              }),
              HasSubstr("gSetting.txt, line 2, P2 offset"));
}

TEST_F(CharacterFile, ABlankCellInTheSettingsShiftsNothing) {
  const auto parse_settings = [&](const char* text) {
    return parse_character("FLOE", {"gSetting.txt", text}, {"", clean_}).character.sprite;
  };
  EXPECT_EQ(parse_settings("300,200\n150,,7").start_offset, (PerSide<int>{7, 0}));
  EXPECT_EQ(parse_settings("300;200\n150;0;;9").start_offset, (PerSide<int>{0, 9}));
  EXPECT_THAT(error_of([&] { parse_settings("300,200\n,0,7,9"); }),
              HasSubstr("pivot: found nothing"));
}

TEST_F(CharacterFile, AColumnInMidRowIsNotedAndNotMisread) {
  const ParsedCharacter parsed =
      parse("note," + replace_all_copy(clean_, "\n", "\nx,")
                          .substr(0, replace_all_copy(clean_, "\n", "\nx,").size() - 2));
  EXPECT_TRUE(parsed.character == floe_);
  EXPECT_THAT(parsed.notes,
              testing::ElementsAre(HasSubstr("ignored: 'note'"), HasSubstr("would misread")));
}

TEST_F(CharacterFile, AMistakeIsNamedWithItsPlace) {
  EXPECT_THAT(error_with("\nSTAND,54", "\nSTAND,5x"),
              HasSubstr("Motion.csv, line 3, STAND, column frameNumber: found '5x'"));
  EXPECT_THAT(error_with("\nSTAND,54", "\nSTAND,99999999999"), HasSubstr("from -10000 to 10000"));
  EXPECT_THAT(error_with("\nSTAND,54", "\nSTAND,1.000"), HasSubstr("digits alone"));
  EXPECT_THAT(error_with("\nSTAND,54", "\nSTAND,nan"), HasSubstr("found 'nan'"));
  EXPECT_THAT(error_with("\nSTAND,54", "\nSTAND,5,4"), HasSubstr("line 3: STAND has 35 cells"));
  EXPECT_THAT(error_with("TRUE", "WAHR"), HasSubstr("TRUE or FALSE"));
  EXPECT_THAT(error_with("\nDASH,", "\nDAHS,"), HasSubstr("Did you mean 'DASH'?"));
  EXPECT_THAT(error_with("\nDASH,", "\nSTAND,"), HasSubstr("STAND is also on line 3"));
  EXPECT_THAT(error_with("\nDASH,", "\n#DASH,"), HasSubstr("no row for DASH"));
  EXPECT_THAT(error_with("speedY", "speedZ"), HasSubstr("0 columns named speedY"));
  EXPECT_THAT(error_with(clean_, ""), HasSubstr("no header row"));
  EXPECT_THAT(error_with(clean_, "version https://git-lfs.github.com/spec/v1\n"),
              HasSubstr("Git LFS pointer"));
  EXPECT_THAT(error_with(clean_, "PK\x03\x04"), HasSubstr("workbook"));
}

TEST_F(CharacterFile, RebalancingChangesAttacksAloneAndRepeats) {
  const Character changed = rebalanced(floe_, 7);
  EXPECT_TRUE(changed == rebalanced(floe_, 7));
  EXPECT_FALSE(changed == rebalanced(floe_, 8));
  EXPECT_TRUE(parse(motions_text(changed)).character == changed);
  for (const Action action : all_actions) {
    const bool attacks = floe_[action].attack.type != AttackType::none;
    EXPECT_EQ(changed[action] == floe_[action], !attacks) << name_of(action);
    EXPECT_LT(changed[action].attack.start_up, changed[action].frames);
  }
}

TEST_F(CharacterFile, UsersFilesLoad) {
  NEEDS_REFERENCE();
  const fs::path users = reference_folder() / "users/characters";
  const Character zen = load_character(reference_folder() / "characters/official/ZEN");
  EXPECT_EQ(load_character(users / "older/ZEN").sprite, zen.sprite);
  EXPECT_EQ(load_character(users / "spreadsheet/ZEN")[Action::neutral], zen[Action::neutral]);
  EXPECT_TRUE(load_character(users / "extra-column/ZEN") == zen);
  const ParsedCharacter old = parse_character("ZEN", read_file(users / "pre-4.0/ZEN/gSetting.txt"),
                                              read_file(users / "pre-4.0/ZEN/Motion.csv"));
  EXPECT_THAT(old.notes, testing::Contains(HasSubstr("ignored: 'attack.Interval'")));
  EXPECT_EQ(old.character[Action::stand_a].attack.hit_damage,
            zen[Action::stand_a].attack.hit_damage);
  EXPECT_EQ(old.character[Action::stand], zen[Action::stand]);
}

}  // namespace
}  // namespace icebreaker

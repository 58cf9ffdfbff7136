#include <boost/algorithm/string/replace.hpp>

#include "harness/jobs/characters/frame_data.hpp"
#include "harness/jobs/characters/warnings.hpp"
#include "simulator/character_file.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

using boost::replace_all_copy;
using boost::replace_first_copy;

class CharacterTools : public ProgramTest {
 protected:
  ProgramRun check(const std::string& motions, const Words& more = {}) {
    write_file(path("MINE/gSetting.txt"), settings_text(floe_));
    write_file(path("MINE/Motion.csv"), motions);
    return icebreaker(Words{"character", "check", "MINE"} + more);
  }

  Character floe_ = bundled("FLOE");
  std::string clean_ = motions_text(floe_);
};

TEST_F(CharacterTools, FrameDataFollowsFromTheRows) {
  Motion& kick = floe_[Action::stand_b];
  kick.frames = 20;
  kick.attack.start_up = 6;
  kick.attack.active = 2;
  kick.attack.guard_stun = 9;
  floe_[Action::stand_recov].frames = 25;
  const MoveFacts facts = facts_of(Action::stand_b, floe_);
  EXPECT_EQ(std::tie(facts.start_up, facts.active, facts.recovery), std::tuple(6, 3, 11));
  // Fourteen frames of the kick are left when it connects.
  EXPECT_EQ(facts.on_hit, 25 - 14);
  EXPECT_EQ(facts.on_guard, 9 - 14);
  EXPECT_EQ(facts_of(Action::throw_a, floe_).on_guard, std::nullopt);
  EXPECT_GT(facts_of(Action::stand_d_df_fb, floe_).reach, 2 * facts.reach);
  EXPECT_THAT(icebreaker({"character", "show", "floe"}).out,
              testing::ContainsRegex("STAND_D_DF_FB +high, shot"));
}

TEST_F(CharacterTools, CheckNamesEveryMistake) {
  EXPECT_THAT(
      check(clean_).out,
      testing::StartsWith("MINE loads, here and in the official game.\nThe longest combos"));
  const ProgramRun outcome = check(replace_first_copy(
      replace_first_copy(replace_first_copy(clean_, "\nSTAND,54", "\nSTAND,5x"), "TRUE", "WAHR"),
      "\nDASH,", "\nDAHS,"));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("line 2, NEUTRAL, column control"),
                                 HasSubstr("line 3, STAND, column frameNumber"),
                                 HasSubstr("Did you mean 'DASH'?"), HasSubstr("no row for DASH")));
  floe_[Action::stand_a].attack.start_up = 500;
  EXPECT_THAT(check(motions_text(floe_)).out, HasSubstr("STAND_A, column attack.StartUp"));
}

TEST_F(CharacterTools, CheckWarnsOfWhatTheServerWouldMisreadAndWritesAPlainCopy) {
  const auto warnings = [&](const std::string& motions, const std::string& prefix = "") {
    return official_misreadings(floe_, {"gSetting.txt", prefix + settings_text(floe_)},
                                {"Motion.csv", motions});
  };
  for (const auto& [motions, cause] : std::map<std::string, std::string>{
           {replace_all_copy(clean_, ",", ";"), "commas alone"},
           {"Title\n" + clean_, "skips no title"},
           {replace_all_copy(clean_, ",", ", "), "spaces"},
           {lower_case(clean_), "capitals"},
           {replace_all_copy(clean_, ",104,", ",104.0,"), "digits alone"},
           {clean_ + "\n", "57th action"}})
    EXPECT_THAT(warnings(motions), testing::ElementsAre(HasSubstr(cause)));
  EXPECT_THAT(warnings(clean_, "\xef\xbb\xbf"), testing::ElementsAre(HasSubstr("byte-order mark")));
  for (const std::string& harmless :
       {"\xef\xbb\xbf" + clean_, replace_all_copy(clean_, "\n", ",x\r\n"),
        replace_all_copy(clean_, "TRUE", "true")})
    EXPECT_THAT(warnings(harmless), testing::IsEmpty());

  EXPECT_THAT(check(lower_case(clean_), {"--out", "plain"}).out,
              HasSubstr("not in the official game"));
  EXPECT_EQ(contents("plain/MINE/Motion.csv"), clean_);
  EXPECT_THAT(check(clean_, {"--out", "."}).err, HasSubstr("already there"));
}

}  // namespace
}  // namespace icebreaker

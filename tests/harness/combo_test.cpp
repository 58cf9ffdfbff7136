#include "harness/jobs/characters/combos.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "simulator/verify.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Combos : public ProgramTest {
 protected:
  // Nothing stuns for long enough to follow it up.
  static Character honest() {
    Character character = bundled("FLOE");
    character.name = "MINE";
    for (const Action stun :
         {Action::stand_recov, Action::crouch_recov, Action::air_recov, Action::throw_suffer})
      character[stun].frames = 2;
    for (Motion& motion : character.motions) motion.attack.impact_y = 0;
    character[Action::throw_suffer].speed_y = 0;
    return character;
  }

  static Character with_planted_loop() {
    Character character = honest();
    character[Action::change_down].frames = 12;
    character[Action::change_down].stance = Stance::stand;
    for (Motion& motion : character.motions) motion.attack.knocks_down = false;
    Motion& jab = character[Action::stand_a];
    jab.attack.knocks_down = true;
    jab.frames = 6;
    jab.attack.start_up = 2;
    jab.attack.impact_x = 0;
    return character;
  }

  ProgramRun check(const Character& character, const Words& more = {}) {
    write_character(path(), character);
    return icebreaker(Words{"character", "check", "./MINE"} + more);
  }
};

// The hits that land, from the combo's first, on a victim who mashes keys. It stops at an escape.
int hits_on_a_masher(const Combo& combo, const Character& character, RuleSet rules) {
  Matchup matchup{{character, character}, {0, 0}, false};
  matchup.rules = rules;
  State state = combo.set_up.state;
  KeyMasher masher(3);
  std::vector<Contact> contacts;
  int hits = 0;
  for (const Key key : combo.line.keys) {
    step(state, matchup, {key, hits > 0 ? masher.next() : key::none}, contacts);
    hits +=
        static_cast<int>(std::ranges::count(contacts, Contact::Outcome::hit, &Contact::outcome));
    if (hits > 0 && state.fighters.p2.control) break;
  }
  return hits;
}

TEST_F(Combos, APlantedLoopIsFoundAndItsReplayShowsIt) {
  const ProgramRun outcome = check(with_planted_loop(), {"--replay", "loop.dat"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(
      outcome.out,
      testing::ContainsRegex("MINE has an endless combo.*then \\(STAND_A( x.)?\\) over and over"));
  EXPECT_EQ(icebreaker({"replay", "verify", "loop.dat", "--character", "./MINE"}).status, 0);
  const Json attacker = json_of({"replay", "stats", "loop.dat", "--character", "./MINE"})["p1"];
  EXPECT_GT(attacker["combos"]["longest"], 50);
  EXPECT_GT(attacker["moves"]["STAND_A"]["hits"], 50);
}

TEST_F(Combos, WithoutTheLoopNoneIsReported) {
  const ProgramRun outcome = check(honest());
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("No combo was found that repeats"), Not(HasSubstr("endless"))));
  ASSERT_EQ(list_folder(path("runs")).size(), 1U);
  EXPECT_TRUE(fs::exists(list_folder(path("runs")).front() / "MINE.dat"));
  EXPECT_THAT(check(honest(), {"--replay", "MINE/Motion.csv"}).err, HasSubstr("Error"));
}

TEST_F(Combos, NoKeysEscapeWhatIsFoundUnderEitherRules) {
  for (const RuleSet rules : all_rule_sets) {
    const Character character = bundled("SLEET");
    const ComboSearch search(character, rules);
    for (const Combo& combo : search.combos()) {
      EXPECT_GE(combo.line.hits.size(), 2U);
      EXPECT_EQ(hits_on_a_masher(combo, character, rules), std::ssize(combo.line.hits))
          << combo.moves_text();
    }
    const Replay replay = search.replay_of(search.longest());
    EXPECT_EQ(verify(replay, matchup_for(replay, {character, character}, rules)).matching_frames,
              std::ssize(replay.frames));
  }
}

TEST_F(Combos, TheOfficialThreeLoopOnlyWithThrows) {
  NEEDS_REFERENCE();
  for (const std::string_view name : listed_characters) {
    const ComboSearch search(load_character(reference_folder() / "characters/official" / name),
                             RuleSet::v4_50);
    EXPECT_GT(search.longest().hits_in_loop, 0) << name;
    EXPECT_TRUE(search.longest().may_throw) << name;
  }
}

TEST_F(Combos, BalanceFindsAnOverpoweredCharacterAndItsMove) {
  Character strong = bundled("FLOE");
  strong.name = "MINE";
  strong[Action::stand_b].attack.hit_damage = 300;
  write_character(path(), strong);
  const Words command{"balance", "random", "--character", "./MINE,FLOE,BERG",
                      "--games", "40",     "--out",       "out"};
  const Json json = json_of(command);
  EXPECT_EQ(json["characters"], Json::array({"MINE", "FLOE", "BERG"}));
  ASSERT_EQ(json["matchups"].size(), 6U);
  const Json& first = json["matchups"][0];
  EXPECT_EQ(first["opponent"], "FLOE");
  EXPECT_GT(first["win_rate"]["low"], 0.5);
  EXPECT_EQ(first["won"], json["matchups"][2]["lost"]);
  EXPECT_EQ(json["rounds"].size(), 3 * 40 * 3U);
  EXPECT_EQ(json["statistics"][0]["moves"].begin().key(), "STAND_B");
  EXPECT_THAT(icebreaker(command).out, testing::ContainsRegex("MINE +STAND_B [5-9].%"));
  EXPECT_THAT(icebreaker({"balance", "random", "--character", "FLOE"}).err,
              HasSubstr("--character FLOE,BERG"));
}

}  // namespace
}  // namespace icebreaker

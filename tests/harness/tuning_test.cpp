#include <boost/algorithm/string/replace.hpp>
#include <numeric>
#include <set>

#include "agents/formats/sealed_file.hpp"
#include "harness/jobs/learning/backend.hpp"
#include "harness/jobs/tuning/breeders.hpp"
#include "harness/jobs/tuning/spsa.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "harness/runs/runner/code_fingerprint.hpp"
#include "harness/runs/runner/journal.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

TuningSettings settings_for(const std::string& agent, const std::string& values = "") {
  Parameters parameters("", parse_values(values));
  return {find_agent(agent).tuning.method, parameters};
}

// Later members score higher.
template <class Breeder>
void score_in_order(Breeder& breeder) {
  std::vector<double> scores(breeder.members().size());
  std::iota(scores.begin(), scores.end(), 50);
  breeder.tell(scores);
}

template <class Breeder>
std::ptrdiff_t newborn(const Breeder& breeder, std::string_view origin) {
  return std::ranges::count_if(breeder.members(), [&](const auto& member) {
    return member.scores == 0 && member.origin.starts_with(origin);
  });
}

TEST(Spsa, ClimbsANoisyHill) {
  Spsa spsa({"fsm", {}}, {"safe_distance", "alarm_frames"}, settings_for("fsm", "generations=300"),
            1);
  Random noise(2);
  for (int generation = 0; generation < 300; ++generation) {
    std::vector<double> scores;
    for (const AgentSpec& agent : spsa.candidates()) {
      scores.push_back(-std::abs(std::stod(agent.values.at("safe_distance")) - 400) / 500 -
                       std::abs(std::stod(agent.values.at("alarm_frames")) - 30) / 40 +
                       noise.fraction() / 2);
    }
    spsa.tell(scores);
  }
  EXPECT_NEAR(std::stod(spsa.winner().values.at("safe_distance")), 400, 30);
  EXPECT_NEAR(std::stod(spsa.winner().values.at("alarm_frames")), 30, 3);
}

TEST(Breeders, TraitsHaveSurvivorsChildrenAndOneNewcomer) {
  TraitBreeder breeder({"traits", {}}, settings_for("traits", "mutation=0"), 1);
  score_in_order(breeder);
  EXPECT_EQ(newborn(breeder, "child of"), 6);
  EXPECT_EQ(newborn(breeder, "random"), 1);
  const auto& members = breeder.members();
  const std::vector<std::string>& child = members[6].genome;
  const auto point = std::ranges::mismatch(child, members[0].genome).in1 - child.begin();
  EXPECT_GE(point, 1);
  EXPECT_TRUE(std::equal(child.begin() + point, child.end(), members[1].genome.begin() + point));
}

TEST(Breeders, ChainsSmoothTheirFitnessAndLoseTheWorstFourEverySecondRound) {
  ChainBreeder breeder({"chain", {}}, settings_for("chain"), 1);
  score_in_order(breeder);
  ASSERT_EQ(breeder.members().size(), 12U);
  EXPECT_EQ(breeder.members()[0].genome.size(), 64U);
  EXPECT_EQ(newborn(breeder, ""), 0);
  breeder.tell(std::vector<double>(12, 100));
  EXPECT_DOUBLE_EQ(breeder.members()[0].fitness, 61 + 3.9);
  EXPECT_DOUBLE_EQ(breeder.members()[7].fitness, 54 + 4.6);
  EXPECT_EQ(newborn(breeder, "mutant"), 1);
  EXPECT_EQ(newborn(breeder, "random"), 1);
  EXPECT_EQ(newborn(breeder, "child"), 2);
}

TEST(Breeders, BrainsKeepElitesInEachPoolAndCrossComplementarily) {
  SKIP_UNLESS(has_backend(), "needs libtorch");
  BrainBreeder breeder({"brain", {}}, settings_for("brain"), 1);
  const auto before = breeder.members();
  score_in_order(breeder);
  const auto& after = breeder.members();
  for (const int pool : {0, 6}) {
    EXPECT_EQ(after[pool].name, before[pool + 5].name);
    EXPECT_EQ(after[pool + 1].name, before[pool + 4].name);
    const auto weight = [&](int member, int i) {
      return after[pool + member].genome[0].weights[i];
    };
    for (int i = 0; i < 100; ++i)
      EXPECT_EQ(weight(2, i) + weight(3, i), weight(0, i) + weight(1, i));
    EXPECT_FALSE(after[pool + 2].genome == after[pool].genome);
  }
  EXPECT_EQ(newborn(breeder, "mutant"), 4);
  EXPECT_EQ(after[2].name, name_by_contents(breeder.candidates()[2].files.at("weights")->text));
}

class Tune : public ProgramTest {
 protected:
  // At 3 it attacks with nothing.
  static Words tune_fsm(const std::string& name, const std::string& settings = "pace=1") {
    return {"tune",        "fsm:attack_frames=3",
            "--character", "BERG",
            "--against",   "random",
            "--only",      "attack_frames",
            "--set",       "generations=6,confirmation=12," + settings,
            "--profiles",  name,
            "--out",       name + "-run"};
  }
};

TEST_F(Tune, AConfirmedWinnerIsPlayedAndPackaged) {
  EXPECT_EQ(json_of(tune_fsm("mine"))["profiles"][0]["better"], true);
  EXPECT_GT(Json::parse(contents("mine/BERG-std.json"))["parameters"]["attack_frames"], 4);
  EXPECT_TRUE(fs::exists(path("mine-run/BERG-std/history.html")));
  EXPECT_GE(json_of({"match", "mine", "fsm:attack_frames=3", "--character", "BERG", "--games",
                     "2"})["pairings"][0]["won"],
            5);
  NEEDS_LOADABLE_LIBRARY();
  ASSERT_EQ(icebreaker({"package", "--profiles", "mine", "--out", "entry"}).status, 0);
  EXPECT_EQ(contents("entry/data/aiData/Icebreaker/BERG-std.json"), contents("mine/BERG-std.json"));
}

TEST_F(Tune, AnUnconfirmedWinnerReplacesNothing) {
  EXPECT_EQ(json_of(tune_fsm("mine", "pace=0"))["profiles"][0]["better"], false);
  EXPECT_THAT(list_folder(path("mine")), testing::IsEmpty());
}

std::string fsm_profile(int attack_frames) {
  return profile_text({{"fsm", {{"attack_frames", to_text(attack_frames)}}}});
}

Words tune_briefly(const std::string& agent, const std::string& profiles = "mine") {
  return {"tune",        agent,
          "--character", "BERG",
          "--against",   "random",
          "--set",       "generations=1,population=2,games=1,confirmation=2,pace=0",
          "--profiles",  profiles,
          "--out",       "out"};
}

TEST_F(Tune, AFailedCommandLeavesNothingThatALaterOneTrusts) {
  EXPECT_EQ(icebreaker(tune_briefly("minimax") + Words{"--only", "rsik"}).status, 2);
  write_profile(path("out/BERG-std/start/start.json"), {{"minimax", {}}});  // As it used to.
  json_of(tune_briefly("fsm"));
  EXPECT_EQ(agent_named(path("out/BERG-std/winner.json")).name, "fsm");
  EXPECT_THAT(icebreaker(tune_briefly("fsm:attack_frames=9")).err, HasSubstr("other settings"));
}

TEST_F(Tune, AChangedRulesFileIsRefused) {
  const std::string rules = read_file(resource("aiData/utility/rules.json")).text;
  write_file(path("rules.json"), rules);
  json_of(tune_briefly("utility:rules=rules.json"));
  json_of(tune_briefly("utility:rules=rules.json"));
  write_file(path("rules.json"), "// Edited\n" + rules);
  EXPECT_THAT(icebreaker(tune_briefly("utility:rules=rules.json")).err,
              HasSubstr("rules of the profile: "));
}

TEST_F(Tune, TheProfileThatIsNamedIsTheStart) {
  write_file(path("my.json"), fsm_profile(7));
  write_file(path("mine/default.json"), fsm_profile(20));
  json_of(tune_briefly("my.json"));
  EXPECT_EQ(agent_named(path("out/BERG-std/start/start.json")).values["attack_frames"], "7");
  write_profile(path("theirs/default.json"), {{"minimax", {}}});
  EXPECT_THAT(icebreaker(tune_briefly("my.json", "theirs")).err,
              HasSubstr("holds profiles of minimax"));
}

TEST_F(Tune, AProfileEditedBeforeResumingIsKept) {
  write_file(path("mine/default.json"), fsm_profile(20));
  json_of(tune_fsm("mine"));
  const std::string journal = contents("mine-run/BERG-std/journal.jsonl");
  const auto break_off_and_edit = [&](const std::string& profile) {
    fs::remove(path("mine-run/BERG-std/winner.json"));
    write_file(path("mine-run/BERG-std/journal.jsonl"), journal.substr(0, journal.size() / 2));
    write_file(path("mine/BERG-std.json"), profile);
  };
  const std::string braver = profile_text({{"fsm", {{"safe_distance", "111"}}}});
  break_off_and_edit(braver);
  EXPECT_THAT(icebreaker(tune_fsm("mine")).err, HasSubstr("safe_distance of the profile: "));
  EXPECT_EQ(contents("mine/BERG-std.json"), braver);

  // The command's own value hides this edit from the games, so the run may finish.
  break_off_and_edit(fsm_profile(33));
  const Json resumed = json_of(tune_fsm("mine"));
  EXPECT_EQ(resumed["profiles"][0]["installed"], false);
  EXPECT_THAT(json_text(resumed["warnings"]),
              HasSubstr("The winner is mine-run/BERG-std/winner.json"));
  EXPECT_EQ(contents("mine/BERG-std.json"), fsm_profile(33));
}

TEST_F(Tune, ARunFromBeforeAnUpgradeCannotDisplaceWhatWeShip) {
  make_folder(path("share"));
  fs::copy(program(), path("icebreaker"));
  for (const char* folder : {"aiData", "characters", "pages"})
    fs::copy(resource(folder), path("share") / folder, fs::copy_options::recursive);
  const std::string general = "share/aiData/icebreaker/default.json";
  const fs::path tuned = path("share/aiData/icebreaker/BERG-std.json");
  const auto tune = [&] {
    return run({path("icebreaker"), "tune", "icebreaker:simulations=0,gumbel_scale=1.5",
                "--character", "BERG", "--against", "ppo", "--only", "gumbel_scale", "--set",
                "generations=6,spread=0.3,pace=1,confirmation=30", "--out", "run", "--json"})
        .json()["profiles"][0];
  };
  const std::string todays = contents(general);
  write_file(path(general),
             profile_text({{"icebreaker", {{"weights", "ppo"}, {"route_budget", "0"}}}}));
  ASSERT_EQ(tune()["better"], true);

  const std::string journal = "run/BERG-std/journal.jsonl";
  write_file(path(journal), boost::replace_all_copy(contents(journal), code_fingerprint, "older"));
  ASSERT_TRUE(fs::remove(tuned));
  write_file(path(general), todays);
  EXPECT_EQ(tune()["installed"], false);
  EXPECT_FALSE(fs::exists(tuned));
}

TEST_F(Tune, ANewDefaultProfileLeavesTheOldOnesPartForSpeedrunning) {
  write_file(path("mine/default.json"), R"({"format": "icebreaker-profile", "version": 2,
    "agent": "fsm", "speedrunning": {"agent": "mcts", "parameters": {"playouts": 7}}})");
  const Json result = json_of(tune_fsm("mine") + Words{"--league", "general"});
  ASSERT_EQ(result.at("profiles").at(0).at("installed"), true);
  EXPECT_EQ(find_profiles(path("mine").string()).agent_for("BERG", true),
            (AgentSpec{"mcts", {{"playouts", "7"}}}));
}

TEST_F(Tune, TheWinnersFileThatItNamesExists) {
  json_of(tune_fsm("mine"));
  EXPECT_EQ(json_of(tune_fsm("mine"))["profiles"][0]["installed"], true);
  fs::remove_all(path("mine"));
  EXPECT_THAT(icebreaker(tune_fsm("mine")).err, HasSubstr("The winner is mine/BERG-std.json"));
  EXPECT_TRUE(fs::exists(path("mine/BERG-std.json")));
}

TEST_F(Tune, OneGameRepeatedConfirmsNothing) {
  const Json result = json_of({"tune", "utility:whim=0", "--character", "FLOE", "--against", "fsm",
                               "--only", "whim", "--trial", "whim=0", "--set",
                               "generations=1,population=2,games=1,confirmation=8", "--profiles",
                               "mine", "--out", "out"});
  EXPECT_THAT(json_text(result["warnings"]),
              HasSubstr("repeated earlier play, key for key, in 4 games"));
}

TEST_F(Tune, AllMeansBothLeaguesOfEachCharacterAndTheDefault) {
  std::set<std::string> files;
  const Json result = json_of(
      {"tune", "fsm", "--all", "--against", "random", "--speedrun-against", "random", "--set",
       "generations=1,population=2,games=1,confirmation=2", "--profiles", "mine", "--out", "out"});
  for (const Json& profile : result["profiles"]) files.insert(profile["profile"]);
  EXPECT_EQ(files.size(), 7U);
  EXPECT_TRUE(files.contains("mine/default.json") && files.contains("mine/SLEET-speed.json"));
}

TEST_F(Tune, EvolutionIsTheSameResumedOrOnOtherWorkers) {
  const auto evolve = [](const std::string& name, const std::string& jobs) {
    return Words{"tune",   "chain", "--set",      "generations=4,games=1,confirmation=2",
                 "--jobs", jobs,    "--profiles", name + "-profiles",
                 "--out",  name};
  };
  const auto winner = [&](const std::string& name) {
    return agent_named(path(name) / "default/winner.json").files.at("program")->text;
  };
  json_of(evolve("whole", "1"));
  const std::string journal = contents("whole/default/journal.jsonl");
  write_file(path("cut/default/journal.jsonl"), journal.substr(0, journal.size() / 2));
  json_of(evolve("cut", "2"));
  EXPECT_EQ(winner("cut"), winner("whole"));
  SKIP_UNLESS(ICEBREAKER_TEST_MPI, "the rest needs a build with MPI");
  ASSERT_EQ(run(on_two_ranks() + evolve("ranks", "1")).status, 0);
  EXPECT_EQ(winner("ranks"), winner("whole"));
}

TEST_F(Tune, AProfileThatItDidNotStartFromIsKept) {
  const std::string mine = profile_text({parse_agent_spec("fsm:safe_distance=123")});
  write_file(path("mine/BERG-std.json"), mine);
  EXPECT_THAT(json_text(json_of(tune_fsm("mine"))["warnings"]), HasSubstr("never compared"));
  EXPECT_EQ(contents("mine/BERG-std.bak"), mine);
  EXPECT_THAT(contents("mine-run/BERG-std/start/start.json"), HasSubstr("123"));
}

TEST_F(Tune, ItResumesAgainstTheFolderThatItImproves) {
  write_file(path("mine/default.json"), profile_text({parse_agent_spec("fsm")}));
  const Words command{
      "tune",      "mine", "--character", "FLOE",
      "--against", "mine", "--set",       "generations=1,population=2,games=1,confirmation=2",
      "--out",     "out"};
  json_of(command);
  fs::copy_file(path("out/FLOE-std/winner.json"), path("mine/FLOE-std.json"),
                fs::copy_options::overwrite_existing);
  json_of(command);
}

TEST_F(Tune, ATrialMayNameAFileAndWhatItFixesIsNotTuned) {
  fs::copy_file(resource("aiData/utility/rules.json"), path("a,b.json"));
  const Words brief{"--against",      "random",
                    "--set",          "generations=1,population=2,games=1,confirmation=2",
                    "--round-frames", "200",
                    "--character",    "FLOE"};
  json_of(Words{"tune", "utility", "--trial", "rules=a,b.json", "--profiles", "mine"} + brief);
  json_of(Words{"tune", "fsm", "--trial", "alarm_frames=5", "--profiles", "other", "--out", "out"} +
          brief);
  EXPECT_EQ(journalled_manifest(path("out/FLOE-std"))
                .value_or(Manifest())
                .tuning.value_or(Manifest::Tuning())
                .tuned,
            (Words{"attack_frames", "safe_distance"}));
  EXPECT_THAT(icebreaker({"tune", "utility", "--trial", "whim=1", "--profiles", "mine"}).err,
              HasSubstr("Error: --trial fixes whim"));
}

}  // namespace
}  // namespace icebreaker

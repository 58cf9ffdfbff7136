#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "agents/formats/sealed_file.hpp"
#include "agents/neural/weights.hpp"
#include "agents/prediction/habit_model.hpp"
#include "harness/jobs/learning/upgrade_ppo.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "harness/runs/runner/notes.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Released : public ProgramTest {
 protected:
  void SetUp() override {
    fs::copy(source_path("tests/released/files"), path(), fs::copy_options::recursive);
  }
  Json stored(const std::string& file) { return Json::parse(contents(file)); }

  Json scores_of(const Words& command) {
    Json scores = Json::array();
    const Json played = json_of(command);
    for (const Json& round : played.at("rounds"))
      scores.push_back({round["p1_hp"], round["p2_hp"], round["frames"]});
    return scores;
  }

  // Later releases may add keys.
  static void expect_same_rounds(const Json& now, const Json& then) {
    ASSERT_EQ(now.size(), then.size());
    for (std::size_t i = 0; i < then.size(); ++i) {
      for (const auto& [key, value] : then[i].items()) {
        const bool is_renamed = value == "icebreaker:trials=0,foresee=20";
        EXPECT_EQ(now[i].at(key),
                  is_renamed ? Json("icebreaker:simulations=0,rollout_frames=20") : value)
            << key;
      }
    }
  }
};

TEST_F(Released, JournalsResumeFinishedOrNot) {
  for (const std::string folder : {"ladder", "unfinished-ladder"}) {
    const std::string before = contents(folder + "/journal.jsonl");
    const Json json =
        json_of({"ladder", "icebreaker:simulations=0,rollout_frames=20", "utility", "fsm",
                 "--gauntlet", "--games", "2", "--seed", "3", "--out", folder});
    expect_same_rounds(json["rounds"], stored("ladder.json")["rounds"]);
    const std::string after = contents(folder + "/journal.jsonl");
    EXPECT_TRUE(after.starts_with(before.substr(0, before.rfind('\n'))));
    EXPECT_EQ(count_of(after, "\n"), 5U);
  }
}

TEST_F(Released, ATuningRunComesToTheSameWinner) {
  const std::string journal = contents("tuning/FLOE-std/journal.jsonl");
  const Json now = json_of({"tune", "plans", "--character", "FLOE", "--against", "fsm", "--only",
                            "own_hp_weight,win_bonus", "--trial",
                            "simulations=128,determinizations=32,rollout_frames=16", "--set",
                            "generations=2,population=2,games=1,confirmation=2", "--profiles",
                            "mine", "--out", "tuning"})["profiles"][0];
  const Json then = stored("tuning.json")["profiles"][0];
  EXPECT_EQ(now.at("winner"), (Json{{"own_hp_weight", then["winner"]["defence"]},
                                    {"win_bonus", then["winner"]["victory"]}}));
  EXPECT_EQ(now["gain"]["value"], then["gain"]["value"]);
  EXPECT_EQ(contents("tuning/FLOE-std/journal.jsonl"), journal);
}

TEST_F(Released, CheckpointsResume) {
  SKIP_UNLESS(fs::exists(resource("libicebreaker_torch.so")), "needs libtorch");
  // Their own settings are the defaults.
  const Words ppo{"train", "ppo", "--pool", "random"};
  const Words sac{"train", "sac", "--against", "random"};
  for (const Words& command : {ppo, sac}) {
    const std::string file = concat(command[1], "/", command[1], ".net");
    const auto layers = [&] { return parse_weights({file, contents(file)}).layers; };
    const auto before = layers();
    fs::remove(path(file));
    for (const char* steps : {"1", "12000"}) {
      const auto outcome =
          icebreaker(command + Words{"--steps", steps, "--jobs", "1", "--out", command[1]});
      ASSERT_EQ(outcome.status, 0) << outcome.err;
      EXPECT_EQ(layers() == before, steps == std::string("1")) << file;
    }
  }
}

TEST_F(Released, ProfilesKeepEveryValue) {
  for (const fs::path& file : list_folder(path("profiles"))) {
    const Json values = stored(file)["parameters"];
    const ProfileSet profiles = find_profiles(file.string());
    std::vector<std::string> kept;
    for (const AgentSpec* agent : profiles.agents()) {
      for (const auto& [name, value] : agent->values) kept.push_back(value);
    }
    for (const auto& [name, value] : values.items()) {
      if (name.ends_with("search")) continue;  // These two now choose the agent.
      EXPECT_THAT(kept, testing::Contains(string_in(values, name))) << file << name;
    }
  }
}

TEST_F(Released, ProfilesAndWeightsPlayAsTheyDid) {
  const Json games = stored("against-random.json");
  for (const auto& [agent, then] : games.items()) {
    // That release ordered the rollouts of a network search otherwise. The next test has those
    // games.
    if (agent.starts_with("profiles/")) continue;
    EXPECT_EQ(scores_of({"match", agent, "random"}), then) << agent;
  }
  std::string plans = contents("profiles/icebreaker.json");
  boost::replace_first(plans, R"("network")", R"("plans")");
  write_file(path("plans.json"), plans);
  EXPECT_EQ(scores_of({"match", "plans.json", "random"}),
            games.at("profiles/icebreaker.json:search=plans"));
  json_of({"match", "utility:rules=one-rule.json", "random"});
}

// sample-mcts makes it a game of Speedrunning.
TEST_F(Released, TheChampionsProfilesPlayAsTheyDidInBothLeagues) {
  const Json games = stored("second/profile-games.json");
  ASSERT_EQ(games.size(), 8U);
  for (const Json& game : games) {
    EXPECT_EQ(scores_of({"match", game[0], game[1], "--rounds", "1", "--round-frames", "500"}),
              game[2])
        << game[0] << game[1];
  }
}

// Its champion's network now ships under another name.
TEST_F(Released, TheSecondReleasesUnfinishedLadderEndsAsItWouldHave) {
  expect_same_rounds(
      json_of({"ladder", "icebreaker:simulations=8", "plans:simulations=128,determinizations=32",
               "second/one.json", "--games", "2", "--rounds", "1", "--round-frames", "300", "--out",
               "second/ladder"})["rounds"],
      stored("second/ladder.json")["rounds"]);
}

TEST_F(Released, TheSecondReleasesUnfinishedTuningEndsAsItWouldHave) {
  const Json now = json_of({"tune", "icebreaker", "--character", "FLOE", "--against", "fsm",
                            "--trial", "simulations=8,route_budget=500", "--set",
                            "generations=2,population=2,games=1,confirmation=2,network_steps=0",
                            "--rounds", "1", "--round-frames", "300", "--profiles", "mine", "--out",
                            "second/tuning"})["profiles"][0];
  const Json then = stored("second/tuning.json")["profiles"][0];
  for (const auto& [name, value] : then["winner"].items()) {
    if (name == "speed_search" || name == "weights") continue;
    EXPECT_EQ(now.at("winner").at(name), value) << name;
  }
  EXPECT_EQ(now["gain"]["value"], then["gain"]["value"]);
}

TEST_F(Released, AnOptimisersMomentsComeOutOfLibtorchsArchive) {
  SKIP_UNLESS(fs::exists(resource("libicebreaker_torch.so")), "needs libtorch");
  for (const auto& [folder, kind] :
       {std::pair{"second/ppo", Descent::adam}, {"second/exploit/exploiter-1", Descent::muon}}) {
    const NamedText file{"", contents(concat(folder, "/checkpoint"))};
    const Layers weights = parse_weights({"", contents(concat(folder, "/ppo.net"))}).layers;
    const Json stored = from_cbor(unseal(file, formats::checkpoint).payload)["trainer"];
    const OptimiserState state = optimiser_from(upgraded_ppo(stored, weights, kind)["learner"]);
    EXPECT_TRUE(state.weights == weights);
    EXPECT_GT(state.steps, 0);
    const auto has_any = [](const std::vector<float>& values) {
      return std::ranges::count(values, 0.0F) < std::ssize(values);
    };
    for (std::size_t layer = 0; layer < weights.size(); ++layer) {
      EXPECT_TRUE(has_any(state.momenta[layer].weights) && has_any(state.squares[layer].biases));
      EXPECT_EQ(has_any(state.squares[layer].weights),
                kind == Descent::adam || layer + 1 == weights.size());
    }
  }
}

TEST_F(Released, TheSecondReleasesCheckpointsGoOnByTheirOwnSettings) {
  SKIP_UNLESS(fs::exists(resource("libicebreaker_torch.so")), "needs libtorch");
  const ProgramRun trained =
      icebreaker({"train", "ppo", "--pool", "random", "--steps", "6000", "--out", "second/ppo"});
  ASSERT_EQ(trained.status, 0) << trained.err;
  EXPECT_THAT(contents("second/ppo/checkpoint"),
              AllOf(HasSubstr(R"("optimiser":"adam")"), HasSubstr(R"("own_hp_weight":"0.5")")));
  EXPECT_EQ(parse_weights({"", contents("second/ppo/ppo.net")}).observation, "present-1");
  const Json exploited =
      json_of({"exploit", "fsm", "--from", "ppo/ppo.net", "--steps", "1", "--games", "2",
               "--character", "FLOE", "--out", "second/exploit"});
  expect_same_rounds(exploited["rounds"], stored("second/exploit.json")["rounds"]);
}

TEST_F(Released, HabitsReplaysAndNotesOpenWhole) {
  EXPECT_EQ(Json::parse(habit_memory_text(parse_habit_memory(contents("habits.json")))),
            stored("habits.json"));
  EXPECT_EQ(icebreaker({"replay", "verify", "replay/game.dat", "--character", "FLOE"}).status, 0);
  const std::vector<Note> notes =
      notes_beside(path("replay/game.dat"), [](const std::string& warning) {
        ADD_FAILURE() << warning;
      }).decisions;
  EXPECT_GT(notes.size(), 10U);
}

TEST_F(Released, EveryFlagAndSettingIsStillTaken) {
  std::istringstream lines(contents("flags.txt"));
  const auto words_of = [](const std::string& text) {
    std::istringstream stream(text);
    return Words(std::istream_iterator<std::string>(stream), {});
  };
  for (std::string line; std::getline(lines, line);) {
    const std::size_t colon = line.find(':');
    const Words help = words_of(icebreaker(words_of(line.substr(0, colon)) + Words{"--help"}).out);
    for (const std::string& flag : words_of(line.substr(colon + 1)))
      EXPECT_THAT(help, testing::Contains(flag)) << line.substr(0, colon);
  }
  const Json settings = stored("settings.json");
  for (const auto& [command, values] : settings.items()) {
    std::string upgraded = values;
    for (const auto& [first, now] :
         parse_values("trace=gae_lambda,victory=win_bonus,care=own_hp_weight"))
      boost::replace_first(upgraded, first, now);
    // Settings are read before opponents are.
    EXPECT_THAT(icebreaker(words_of(command) + Words{"--set", upgraded, "--against", "nobody"}).err,
                HasSubstr("no agent 'nobody'"));
  }
}

}  // namespace
}  // namespace icebreaker

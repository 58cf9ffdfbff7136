#include <sstream>

#include "agents/neural/weights.hpp"
#include "agents/prediction/habit_memory.hpp"
#include "harness/games/notes.hpp"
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

  // Later releases may add keys.
  static void expect_same_rounds(const Json& now, const Json& then) {
    ASSERT_EQ(now.size(), then.size());
    for (std::size_t i = 0; i < then.size(); ++i) {
      for (const auto& [key, value] : then[i].items()) EXPECT_EQ(now[i][key], value) << key;
    }
  }
};

TEST_F(Released, JournalsResumeFinishedOrNot) {
  for (const std::string folder : {"ladder", "unfinished-ladder"}) {
    const std::string before = contents(folder + "/journal.jsonl");
    const Json json = json_of({"ladder", "icebreaker:trials=0,foresee=20", "utility", "fsm",
                               "--gauntlet", "--games", "2", "--seed", "3", "--out", folder});
    expect_same_rounds(json["rounds"], stored("ladder.json")["rounds"]);
    const std::string after = contents(folder + "/journal.jsonl");
    EXPECT_TRUE(after.starts_with(before.substr(0, before.rfind('\n'))));
    EXPECT_EQ(count_of(after, "\n"), 5U);
  }
}

TEST_F(Released, ATuningRunComesToTheSameWinner) {
  const std::string journal = contents("tuning/FLOE-std/journal.jsonl");
  const Json now =
      json_of({"tune", "icebreaker:weights=none,search=plans", "--character", "FLOE", "--against",
               "fsm", "--only", "defence,victory", "--trial", "rollouts=128,guesses=32,horizon=16",
               "--set", "generations=2,population=2,games=1,confirmation=2", "--profiles", "mine",
               "--out", "tuning"})["profiles"][0];
  const Json then = stored("tuning.json")["profiles"][0];
  for (const auto& [name, value] : then["winner"].items()) EXPECT_EQ(now["winner"][name], value);
  EXPECT_EQ(now["gain"]["value"], then["gain"]["value"]);
  EXPECT_EQ(contents("tuning/FLOE-std/journal.jsonl"), journal);
}

TEST_F(Released, CheckpointsResume) {
  SKIP_UNLESS(fs::exists(resource("libicebreaker_torch.so")), "needs libtorch");
  const Words ppo{
      "train",  "ppo",
      "--pool", "random",
      "--set",  "games=1,first_width=8,second_width=8,batch=256,care=0.5,victory=30,trace=0.8"};
  const Words sac{"train", "sac", "--against", "random", "--set", "width=8"};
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
    const std::vector<Parameter> parameters = parameters_of(agent_named(file));
    EXPECT_EQ(std::ranges::count(parameters, true, &Parameter::given), values.size()) << file;
  }
}

TEST_F(Released, ProfilesAndWeightsPlayAsTheyDid) {
  const Json games = stored("against-random.json");
  for (const auto& [agent, then] : games.items()) {
    Json now = Json::array();
    // The release played the champion's rollouts one at a time, and all on the frame of the choice.
    const char* order = agent.ends_with("icebreaker.json") ? ":side_by_side=1,ponder_frames=0" : "";
    const Json played = json_of({"match", agent + order, "random"});
    for (const Json& round : played["rounds"])
      now.push_back({round["p1_hp"], round["p2_hp"], round["frames"]});
    EXPECT_EQ(now, then) << agent;
  }
  json_of({"match", "utility:rules=one-rule.json", "random"});
}

TEST_F(Released, HabitsReplaysAndNotesOpenWhole) {
  EXPECT_EQ(Json::parse(habit_memory_text(parse_habit_memory(contents("habits.json")))),
            stored("habits.json"));
  EXPECT_EQ(icebreaker({"replay", "verify", "replay/game.dat", "--character", "FLOE"}).status, 0);
  const std::vector<Note> notes = notes_beside(
      path("replay/game.dat"), [](const std::string& warning) { ADD_FAILURE() << warning; });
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
    // Settings are read before opponents are.
    EXPECT_THAT(icebreaker(words_of(command) + Words{"--set", values, "--against", "nobody"}).err,
                HasSubstr("no agent 'nobody'"));
  }
}

}  // namespace
}  // namespace icebreaker

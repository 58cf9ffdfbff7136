// tune on agents with networks, and exploit.
#include "harness/jobs/learning/fine_tuning.hpp"

#include "agents/neural/policy.hpp"
#include "harness/jobs/learning/ppo_learner.hpp"
#include "harness/runs/runner/manifest.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

Layers network_of(const AgentSpec& agent) {
  return parse_weights(*agent.files.at("weights")).layers;
}

TEST(TrainableNetwork, IsAPolicyOfDenseLayers) {
  for (const char* agent : {"icebreaker", "ppo", "sac"})
    EXPECT_TRUE(trainable_network_of(agent_named(agent))) << agent;
  for (const char* other : {"plans", "brain", "fsm"})
    EXPECT_FALSE(trainable_network_of(agent_named(other))) << other;
}

TEST(TrainableNetwork, GainsAValueAndChoosesAsBefore) {
  const AgentSpec sac = agent_named("sac");
  const Policy before(*sac.files.at("weights"));
  const Policy after(with_value(parse_weights(*sac.files.at("weights"))), "after");
  ASSERT_FALSE(before.has_value());
  ASSERT_TRUE(after.has_value());
  const std::vector<float> observation(size_of(before.interface().observation), 0.1F);
  ActionMask any{};
  any.fill(1);
  Network::Scratch first;
  Network::Scratch second;
  EXPECT_EQ(after.consider(observation, any, 1, first).chances,
            before.consider(observation, any, 1, second).chances);
}

TEST(Coaching, ShowsARawNetworkCombosThatTheOpponentCannotLeave) {
  const Layers shapes = perceptron({size_of(Observation::present), 8, action_count + 1});
  const Weights raw{"present-1", "moves", filled(shapes)};
  TrainingGame order{TrainingPlayer::of(raw, true), TrainingPlayer::of(raw, false), mirror(), 1};
  const auto play = [&] {
    std::array<int, 3> totals{};  // Taught steps, the HP that they took, and that they lost.
    const Rounds rounds = play_training_games({&order, 1}).front();
    for (const Trajectory& round : rounds) {
      for (const Trajectory::Step& step : round.steps) {
        if (step.is_taught) totals = {totals[0] + 1, totals[1] + step.gain, totals[2] + step.taken};
      }
    }
    return totals;
  };
  EXPECT_EQ(play()[0], 0);
  order.is_coached = true;
  const auto [steps, gain, taken] = play();
  EXPECT_GT(steps, 20);
  EXPECT_GT(gain, 2 * steps);
  EXPECT_LT(taken, gain / 10);
}

TEST(Coaching, ATaughtStepIsImitatedOnlyIfItDidWell) {
  PpoLearner::Step step{.action = 3, .chance = 1e-6F, .advantage = 1, .is_taught = true};
  step.mask.fill(1);
  const auto slope_of_its_action = [&] {
    Matrix rows;  // The kernels need its alignment.
    rows.reshape(2, action_count + 1);
    std::ranges::fill(rows[0], 0.0F);
    PpoLearner::differentiate(step, rows[0], {.clip = 0.2}, rows[1]);
    return rows[1][step.action];
  };
  EXPECT_LT(slope_of_its_action(), -0.1) << "however far its chance has grown";
  step.advantage = -1;
  EXPECT_EQ(slope_of_its_action(), 0);
}

class FineTuning : public ProgramTest {
 protected:
  void SetUp() override {
    const Layers shapes = perceptron({size_of(Observation::present), 32, action_count + 1});
    write_file(path("raw.net"), weights_bytes({"present-1", "moves", filled(shapes)}));
  }

  static Words tune(const std::string& agent, const std::string& settings) {
    return {"tune",  agent,    "--character", "BERG", "--rounds", "1",
            "--set", settings, "--profiles",  "mine", "--out",    "run"};
  }
  AgentSpec winner(const std::string& profile = "BERG-std") {
    return agent_named(path("run") / profile / "winner.json");
  }
  Layers raw() { return network_of(agent_named("ppo:weights=" + path("raw.net").string())); }
};

TEST_F(FineTuning, ANetworkThatBeatsItsStartIsInstalledAndPackaged) {
  const Words command = tune("ppo:weights=raw.net", "network_steps=900000,confirmation=30") +
                        Words{"--only", "weights"};
  EXPECT_EQ(json_of(command)["profiles"][0]["installed"], true);
  const Layers tuned = network_of(agent_named(path("mine/BERG-std.json")));
  EXPECT_FALSE(tuned == raw());
  EXPECT_TRUE(network_of(agent_named(path("mine/default.json"))) == raw());
  EXPECT_GT(json_of({"match", "mine", "ppo:weights=raw.net", "--character", "BERG", "--games", "20",
                     "--seed", "9"})["pairings"][0]["won"],
            40);

  const std::string journal = contents("run/BERG-std/journal.jsonl");
  EXPECT_EQ(json_of(command)["profiles"][0]["installed"], true);
  EXPECT_EQ(contents("run/BERG-std/journal.jsonl"), journal);
  EXPECT_THAT(icebreaker(tune("ppo:weights=raw.net", "network_steps=0,confirmation=30") +
                         Words{"--only", "temperature"})
                  .err,
              HasSubstr("network steps: 900000 there, 0 now"));

  NEEDS_LOADABLE_LIBRARY();
  ASSERT_EQ(icebreaker({"package", "--profiles", "mine", "--out", "entry"}).status, 0);
  EXPECT_TRUE(network_of(agent_named(path("entry/data/aiData/Icebreaker/BERG-std.json"))) == tuned);
}

constexpr const char* one_generation = "generations=1,population=2,games=1,confirmation=2,";

TEST_F(FineTuning, TheChampionLearnsToSpeedrunWithRewardsThatSuitItsSearch) {
  json_of(tune("icebreaker:win_bonus=150", concat(one_generation, "pace=0,speed_network_steps=1")) +
          Words{"--league", "speedrunning", "--speedrun-against", "random", "--trial",
                "simulations=0,speed_route_budget=0"});
  const AgentSpec tuned = winner("BERG-speed");
  EXPECT_FALSE(network_of(tuned) == network_of(agent_named("icebreaker")));
  EXPECT_EQ(tuned.values.at("own_hp_weight"), "0.1");
  EXPECT_EQ(tuned.values.at("win_bonus"), "150");
  EXPECT_EQ(tuned.values.at("rollout_frames"), "60");
  EXPECT_EQ(values_of(parameters_of(tuned)).at("simulations"), "96") << "the trial's is not kept";
}

TEST_F(FineTuning, APolicyWithoutAValueIsTrainedToo) {
  json_of(tune("sac", concat(one_generation, "network_steps=1")));
  EXPECT_FALSE(network_of(winner()).front() == network_of(agent_named("sac")).front());
}

TEST_F(FineTuning, ItsTrainingIsNotResumedFromOtherWeights) {
  const Words command = tune("ppo:weights=raw.net", concat(one_generation, "network_steps=1"));
  json_of(command);
  const std::string journal = contents("run/BERG-std/journal.jsonl");
  write_file(path("run/BERG-std/journal.jsonl"), journal.substr(0, journal.find('\n') + 1));
  fs::remove(path("run/BERG-std/winner.json"));
  write_file(path("raw.net"), read_file(resource("aiData/ppo/ppo.net")).text);
  EXPECT_THAT(icebreaker(command).err, HasSubstr("weights of the profile: "));
}

TEST_F(FineTuning, AnotherRunsFolderIsRefusedBeforeAnyExploiterIsTrained) {
  json_of({"ladder", "fsm", "random", "--games", "2", "--out", "run"});
  EXPECT_THAT(icebreaker({"exploit", "fsm", "--steps", "1", "--out", "run"}).err,
              HasSubstr("other settings"));
  EXPECT_FALSE(fs::exists(path("run/exploiter-1")));
}

TEST_F(FineTuning, NamingOnlyNumbersLeavesTheNetwork) {
  json_of(tune("ppo:weights=raw.net", one_generation) +
          Words{"--only", "temperature", "--against", "random"});
  EXPECT_TRUE(network_of(winner()) == raw());
  EXPECT_THAT(icebreaker({"tune", "fsm", "--only", "weights", "--profiles", "other"}).err,
              HasSubstr("fsm has no network that can be trained"));
}

TEST_F(FineTuning, AnExploiterLearnsToBeatItsTarget) {
  const Words command{"exploit",      "ppo:weights=raw.net",
                      "--character",  "FLOE",
                      "--games",      "20",
                      "--exploiters", "2",
                      "--set",        "games=4,batch=512,learning_rate=0.004",
                      "--out",        "run"};
  const Json result = json_of(command + Words{"--steps", "150000"});
  ASSERT_EQ(result.at("exploiters").size(), 2U);
  EXPECT_GT(result.at("best").at("won"), 48) << "of 60";
  for (const Json& exploiter : result.at("exploiters"))
    EXPECT_LE(exploiter.at("won"), result.at("best").at("won"));
  EXPECT_FALSE(contents("run/exploiter-1/ppo.net") == contents("run/exploiter-2/ppo.net"));
  EXPECT_THAT(contents("run/report.html"), HasSubstr("Exploitability of ppo:weights=raw.net"));
  EXPECT_EQ(json_of(command + Words{"--steps", "150000"}).at("exploiters"),
            result.at("exploiters"));
  EXPECT_THAT(icebreaker(command + Words{"--steps", "160000"}).err, HasSubstr("other settings"));
}

TEST_F(FineTuning, AnExploiterIsJudgedAtEachBudgetAgainstTheSearchAndItsStandIn) {
  const Words command{"exploit",        "icebreaker:simulations=8,route_budget=0",
                      "--character",    "FLOE",
                      "--games",        "2",
                      "--steps",        "5000",
                      "--round-frames", "300",
                      "--set",          "games=2",
                      "--out",          "run"};
  const Json best = json_of(command + Words{"--points", "2"}).at("best");
  const Json& curve = best.at("curve");
  ASSERT_EQ(curve.size(), 2U);
  EXPECT_NEAR(curve[0].at("steps").get<double>(), 1250, 250);
  EXPECT_NEAR(curve[1].at("steps").get<double>(), 5500, 500);
  for (const Json& point : curve) EXPECT_TRUE(point.contains("against_stand_in"));
  EXPECT_THAT(contents("run/exploiter-1/curve.html"), HasSubstr("the stand-in"));
  EXPECT_THAT(contents("run/curve.html"), HasSubstr("steps of training"));
  EXPECT_EQ(json_of(command).at("best"), best) << "it resumes with what it was given before";
  EXPECT_THAT(icebreaker(command + Words{"--points", "3"}).err,
              HasSubstr("points: 2 there, 3 now"));
  EXPECT_THAT(icebreaker(command + Words{"--no-stand-in"}).err, HasSubstr("stand in: true there"));
  Words another_agent = command;
  another_agent[1] = "fsm";
  EXPECT_THAT(icebreaker(another_agent).err, HasSubstr("holds a run with other settings"));
}

TEST_F(FineTuning, TheStandInIsAMatchForTheNetworkThatAnExploiterStartsFrom) {
  const Json best = json_of({"exploit", "icebreaker:simulations=0,route_budget=0", "--character",
                             "FLOE", "--games", "50", "--steps", "1", "--points", "1", "--set",
                             "games=1,learning_rate=0.000001", "--out", "run"})
                        .at("best");
  EXPECT_LT(best.at("curve")[0].at("against_stand_in").at("low"), 0.55);
}

TEST_F(FineTuning, AnExploiterThatTheClockStoppedIsNotTrainedAgain) {
  const Words command{"exploit", "fsm",     "--from", "raw.net",   "--character",
                      "FLOE",    "--games", "2",      "--minutes", "0.002",
                      "--set",   "games=1", "--out",  "run"};
  const Json first = json_of(command).at("best");
  EXPECT_LT(first.at("steps"), 8'000'000);
  EXPECT_EQ(json_of(command).at("best"), first);
}

}  // namespace
}  // namespace icebreaker

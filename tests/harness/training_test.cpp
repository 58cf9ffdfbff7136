// Training runs: what they learn, and how they stop and resume.
#include <cmath>
#include <csignal>
#include <thread>

#include "agents/formats/sealed_file.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/learning/backend.hpp"
#include "harness/jobs/learning/jobs.hpp"
#include "harness/jobs/learning/passive_players.hpp"
#include "harness/jobs/learning/ppo.hpp"
#include "harness/jobs/learning/sac.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Training : public ProgramTest {
 protected:
  static Words ppo(const std::string& folder) {
    return {"train",
            "ppo",
            "--steps",
            "30000",
            "--jobs",
            "1",
            "--checkpoint-every",
            "0",
            "--pool",
            "random",
            "--set",
            "games=2,first_width=32,second_width=16,batch=256",
            "--out",
            folder};
  }
  // As a signal would, but always after the first iteration.
  void stop_early(const Words& command) {
    const auto flag = [&](const char* name) { return *(std::ranges::find(command, name) + 1); };
    TrainingConfig config;
    config.pool.clear();
    for (auto word = command.begin(); word != command.end(); ++word) {
      if (*word == "--pool") config.pool.push_back(word[1]);
      if (*word == "--against") config.against.push_back(word[1]);
      if (*word == "--character") config.characters.push_back(word[1]);
    }
    config.out = path(flag("--out"));
    config.settings = flag("--set");
    config.steps = std::stoi(flag("--steps"));
    config.jobs = std::stoi(flag("--jobs"));
    std::stop_source source;
    std::int64_t steps = 0;
    const auto stop = [&](const Progress& progress) {
      steps = progress.done;
      source.request_stop();
    };
    EXPECT_THROW(train_ppo(config, {.on_progress = stop, .stop = source.get_token()}), Interrupted);
    EXPECT_LT(steps, config.steps);
    EXPECT_TRUE(fs::exists(fs::path(config.out) / "checkpoint"));
  }
  Layers layers_in(const std::string& file) { return parse_weights({file, contents(file)}).layers; }
};

class TorchTraining : public Training {
 protected:
  void SetUp() override { SKIP_UNLESS(has_backend(), "needs libtorch"); }
};

TEST_F(Training, PpoResumesAfterAKillToTheSameWeights) {
  const std::unique_ptr<Process> process = start(Words{program()} + ppo("broken"));
  while (!fs::exists(path("broken/curve.html")) && !process->wait({}))
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  kill(process->id(), SIGKILL);
  EXPECT_EQ(finish(*process).status, -1);
  const Layers early = layers_in("broken/ppo.net");

  for (const char* folder : {"broken", "whole"}) ASSERT_EQ(icebreaker(ppo(folder)).status, 0);
  EXPECT_TRUE(layers_in("broken/ppo.net") == layers_in("whole/ppo.net"));
  EXPECT_FALSE(layers_in("broken/ppo.net") == early);
  EXPECT_THAT(icebreaker(ppo("whole") + Words{"--seed", "2"}).err,
              HasSubstr("seed: 1 there, 2 now"));
  EXPECT_EQ(json_of({"match", "whole/ppo.json", "random"})["rounds"].size(), 3U);
  write_file(path("whole/checkpoint"), contents("whole/checkpoint").substr(0, 2000));
  EXPECT_THAT(icebreaker(ppo("whole")).err, HasSubstr("Error: whole/checkpoint"));
}

// Each iteration takes an eighth of a second, on a clock of its own.
struct SlowTrainer : Trainer {
  std::int64_t advance(const Iteration& iteration, Curves& /*curves*/) override {
    shares_done.push_back(iteration.done);
    now += std::chrono::milliseconds(125);
    return 1;
  }
  [[nodiscard]] Weights weights() const override {
    return {"present-1", "moves",
            filled(perceptron({size_of(Observation::present), action_count}))};
  }
  [[nodiscard]] Json save() const override { return {}; }
  void load(const Json& /*saved*/) override {}

  std::vector<double> shares_done;
  std::chrono::steady_clock::time_point now;
};

TEST(TimeBudget, PacesTheRatesAndIsSpentOnlyOnce) {
  const ScratchFolder scratch;
  SlowTrainer trainer;
  const TrainingRun run{.kind = "ppo",
                        .folder = scratch.path(),
                        .manifest = {.games = {GameSpec()}},
                        .steps = TrainingRun::endless,
                        .time_budget = std::chrono::seconds(1),
                        .now = [&] { return trainer.now; }};
  for (int attempt = 0; attempt < 2; ++attempt) EXPECT_EQ(train(trainer, run), 8);
  ASSERT_EQ(trainer.shares_done.size(), 8U);
  for (int iteration = 0; iteration < 8; ++iteration)
    EXPECT_NEAR(trainer.shares_done[iteration], iteration / 8.0, 1e-9);
}

TEST_F(Training, PpoRepeatsOnAsManyWorkersAndResumesOnAnyNumber) {
  const std::string settings =
      "games=4,pool_share=0.25,first_width=32,second_width=16,batch=256,"
      "exploiter_every=3,exploiter_updates=1";
  const auto command = [&](const char* folder, const char* jobs) {
    return Words{"train", "ppo",    "--steps", "40000",  "--jobs", jobs,    "--checkpoint-every",
                 "0",     "--pool", "random",  "--pool", "sac",    "--set", settings,
                 "--out", folder};
  };
  const auto weights_of = [&](const Words& launcher, const char* folder, const char* jobs) {
    const ProgramRun outcome = run(launcher + command(folder, jobs));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return layers_in(concat(folder, "/ppo.net"));
  };
  const Words alone{program()};
  const Layers on_three = weights_of(alone, "three", "3");
  stop_early(command("again", "3"));
  EXPECT_TRUE(weights_of(alone, "again", "3") == on_three);

  stop_early(command("stopped", "2"));
  for (const char* folder : {"ranks", "ranks again", "mixed"})
    fs::copy(path("stopped"), path(folder));
  const Layers early = layers_in("stopped/ppo.net");
  EXPECT_FALSE(weights_of(alone, "stopped", "1") == early);
  SKIP_UNLESS(ICEBREAKER_TEST_MPI != 0 && is_installed("mpirun"), "the rest needs MPI");
  const Layers on_ranks = weights_of(on_two_ranks(), "ranks", "1");
  EXPECT_FALSE(on_ranks == early);
  EXPECT_TRUE(weights_of(on_two_ranks(), "ranks again", "1") == on_ranks);
  EXPECT_FALSE(weights_of(on_two_ranks(), "mixed", "2") == early);
}

// With every step in one batch, the workers differ only in the order of their sums.
TEST_F(Training, TwoRanksMakeTheUpdateThatOneWould) {
  SKIP_UNLESS(ICEBREAKER_TEST_MPI != 0 && is_installed("mpirun"), "needs MPI");
  const Words once{"train",  "ppo", "--from", "ppo",    "--steps", "1",
                   "--jobs", "1",   "--pool", "random", "--set",   "games=4,epochs=1,batch=65536",
                   "--out"};
  ASSERT_EQ(icebreaker(once + Words{"alone"}).status, 0);
  ASSERT_EQ(run(on_two_ranks() + once + Words{"ranks"}).status, 0);
  const Layers start = parse_weights(read_file(resource("aiData/ppo/ppo.net"))).layers;
  const Layers alone = layers_in("alone/ppo.net");
  const Layers ranks = layers_in("ranks/ppo.net");
  for (std::size_t layer = 0; layer < start.size(); ++layer) {
    double moved = 0;
    double apart = 0;
    for (std::size_t i = 0; i < start[layer].weights.size(); ++i) {
      moved += std::pow(alone[layer].weights[i] - start[layer].weights[i], 2);
      apart += std::pow(alone[layer].weights[i] - ranks[layer].weights[i], 2);
    }
    EXPECT_LT(apart, 0.02 * moved) << "layer " << layer;
  }
}

TEST_F(Training, MuonLearnsAndResumesWithItsMomentum) {
  const auto muon = [](const char* folder, const char* optimiser = "muon") {
    return Words{"train",
                 "ppo",
                 "--against",
                 "random",
                 "--steps",
                 "60000",
                 "--jobs",
                 "1",
                 "--checkpoint-every",
                 "0",
                 "--character",
                 "FLOE",
                 "--out",
                 folder,
                 "--set",
                 concat("optimiser=", optimiser,
                        ",games=2,first_width=32,second_width=32,batch=256,epochs=3,clip=0.3,"
                        "learning_rate=0.003,entropy_bonus=0.02,rebalanced_share=0")};
  };
  stop_early(muon("broken"));
  EXPECT_THAT(icebreaker(muon("broken", "adam")).err, HasSubstr("optimiser"));
  for (const char* folder : {"broken", "whole"}) ASSERT_EQ(icebreaker(muon(folder)).status, 0);
  EXPECT_TRUE(layers_in("broken/ppo.net") == layers_in("whole/ppo.net"));
  EXPECT_GE(json_of({"match", "whole/ppo.json", "random", "--games", "10"})["pairings"][0]["won"],
            25);
}

TEST_F(Training, ALeagueWithExploitersAndVariedGamesResumesToTheSameWeights) {
  const auto league = [](const std::string& folder, const std::string& every) {
    Words command = ppo(folder);
    *(std::ranges::find(command, "--set") + 1) +=
        ",optimiser=muon,weight_decay=0.1,widest_spread=50,unlike_share=0.5,other_rules_share=0.5,"
        "observation=present-2,coached_share=0.2,exploiter_updates=2,exploiter_every=" +
        every;
    return command;
  };
  stop_early(league("broken", "2"));
  for (const char* folder : {"broken", "whole"})
    ASSERT_EQ(icebreaker(league(folder, "2")).status, 0);
  ASSERT_EQ(icebreaker(league("plain", "0")).status, 0);
  EXPECT_TRUE(layers_in("broken/ppo.net") == layers_in("whole/ppo.net"));
  EXPECT_FALSE(layers_in("plain/ppo.net") == layers_in("whole/ppo.net"));
  EXPECT_THAT(contents("whole/curve.html"), HasSubstr("a new exploiter"));
}

TEST(Variety, ChangesTheRulesTheOpponentAndTheNumbersAsOftenAsAsked) {
  const std::vector matchups{mirror("FLOE"), mirror("BERG")};
  Random random(1);
  std::array<int, 3> counts{};
  for (int game = 0; game < 1000; ++game) {
    const Matchup drawn = draw_matchup(matchups, {0.2, 60, 0.4, 0.6}, random);
    const auto& [p1, p2] = drawn.characters;
    counts[0] += p1 != matchups[p1.name == "FLOE" ? 0 : 1].characters.p1 ? 1 : 0;
    counts[1] += p1.name != p2.name ? 1 : 0;
    counts[2] += drawn.rules == RuleSet::v7_1 ? 1 : 0;
  }
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(counts[i], 200 * (i + 1), 50);
}

TEST(Variety, DrawsHpAndRoundLengthsWithinItsBounds) {
  Random random(1);
  int uneven = 0;
  int cut_short = 0;
  for (int game = 0; game < 1000; ++game) {
    const Matchup drawn =
        draw_matchup({mirror()}, {.uneven_hp_share = 0.3, .short_round_share = 0.6}, random);
    uneven += drawn.start_hp.p1 != drawn.start_hp.p2 ? 1 : 0;
    cut_short += drawn.round_frames <= competition_round_frames / 2 ? 1 : 0;
    EXPECT_THAT(drawn.start_hp.p1, testing::AllOf(testing::Ge(100), testing::Le(800)));
    EXPECT_GE(drawn.round_frames, 5 * frames_per_second);
  }
  EXPECT_NEAR(uneven, 300, 50);
  EXPECT_NEAR(cut_short, 600, 50);
}

TEST(TrainingGames, PassivePlayersNeverHitAndStyleIsRewardedOnlyWhenAskedFor) {
  const Weights network = parse_weights(read_data_file("ppo"));
  for (const TrainingPlayer& passive : passive_players()) {
    TrainingGame order{TrainingPlayer::of(network, true), passive, short_rounds(mirror(), 300), 1};
    const auto taken_and_style = [&] {
      std::pair<int, float> totals;
      const Rounds rounds = play_training_games({&order, 1}).front();
      for (const Trajectory::Step& step : rounds.front().steps)
        totals = {totals.first + step.taken, totals.second + step.style};
      return totals;
    };
    EXPECT_EQ(taken_and_style(), std::pair(0, 0.0F));
    order.style = {.archetype = Archetype::zoning, .range = 6};
    EXPECT_THAT(taken_and_style().second, testing::AllOf(testing::Gt(0), testing::Le(30.1)));
  }
}

TEST(Encouragement, LiftsAnActionThatThePolicyNeverTriesIfItIsAllowed) {
  const PpoLearner::Step step{.mask = mask_of({Action::dash, Action::throw_a}),
                              .action = gym_number_of(Action::dash),
                              .chance = 1};
  Matrix outputs;  // The softmax reads whole, aligned vectors.
  outputs.reshape(1, action_count + 1);
  std::ranges::fill(outputs[0], 0.0F);
  outputs[0][step.action] = 40;
  std::vector<float> slopes(action_count + 1);
  PpoLearner::differentiate(
      step, outputs[0],
      {.encouraged = mask_of({Action::throw_a, Action::throw_b}), .encouragement = 0.5F}, slopes);
  EXPECT_NEAR(slopes[gym_number_of(Action::throw_a)], -0.5, 1e-6);
  EXPECT_NEAR(slopes[step.action], 0.5, 1e-6);
  EXPECT_EQ(slopes[gym_number_of(Action::throw_b)], 0);
}

TEST_F(TorchTraining, AnotherRankPlaysGamesForSac) {
  SKIP_UNLESS(ICEBREAKER_TEST_MPI != 0 && is_installed("mpirun"), "needs MPI");
  const Words sac{
      "train", "sac",    "--against", "ppo",   "--steps",
      "2000",  "--jobs", "1",         "--set", "width=16,warm_up=100,steps_per_update=32",
      "--out"};
  ASSERT_EQ(icebreaker(sac + Words{"alone"}).status, 0);
  ASSERT_EQ(run(on_two_ranks() + sac + Words{"ranks"}).status, 0);
  EXPECT_TRUE(layers_in("ranks/sac.net") == layers_in("alone/sac.net"));
}

TEST_F(Training, AnExploiterLearnsToBeatItsOpponent) {
  const std::string small =
      "optimiser=adam,games=2,first_width=32,second_width=32,batch=128,learning_rate=0.003,"
      "rebalanced_share=0";
  ASSERT_EQ(icebreaker({"train", "ppo", "--against", "random", "--steps", "60000", "--jobs", "1",
                        "--character", "FLOE", "--set", small, "--out", "out"})
                .status,
            0);
  EXPECT_GE(json_of({"match", "out/ppo.json", "random", "--games", "10"})["pairings"][0]["won"],
            25);
}

TEST_F(TorchTraining, SacResumesAndPlays) {
  const auto sac = [&](const std::string& steps, const std::string& folder,
                       const char* seed = "1") {
    EXPECT_EQ(icebreaker({"train", "sac", "--against", "random", "--steps", steps, "--jobs", "1",
                          "--seed", seed, "--set", "width=16,warm_up=100,steps_per_update=32",
                          "--out", folder})
                  .status,
              0);
    return layers_in(folder + "/sac.net");
  };
  const Layers first = sac("100", "out");
  EXPECT_TRUE(sac("100", "out") == first);
  fs::copy(path("out"), path("copy"));
  // Another seed's learner under this run's settings. A restart would not show the difference.
  sac("100", "grafted", "2");
  const NamedText ours{"", contents("out/checkpoint")};
  const NamedText theirs{"", contents("grafted/checkpoint")};
  write_file(path("grafted/checkpoint"), sealed(unseal(ours, formats::checkpoint).header,
                                                unseal(theirs, formats::checkpoint).payload));

  const Layers resumed = sac("4000", "out");
  EXPECT_FALSE(resumed == first);
  EXPECT_TRUE(sac("4000", "copy") == resumed);
  EXPECT_FALSE(sac("4000", "grafted") == resumed);
  EXPECT_EQ(json_of({"match", "out/sac.json", "random"})["rounds"].size(), 3U);
}

TEST_F(TorchTraining, SacDefaultsToTheShippedSettingsAndAnOlderRunKeepsItsOwn) {
  const std::string made_by = parse_weights(read_file(resource("aiData/sac/sac.net"))).made_by;
  const std::size_t from = made_by.find("--set ") + 6;
  Parameters shipped("", parse_values(made_by.substr(from, made_by.find(' ', from) - from)));
  Parameters defaults("", {});
  const auto values = [](const SacSettings& s) {
    return std::tuple(s.discount, s.learning_rate, s.temperature, s.steps_per_update);
  };
  EXPECT_EQ(values(SacSettings(defaults)), values(SacSettings(shipped)));

  const Words sac{"train", "sac", "--against", "random", "--steps", "100", "--out", "out", "--set"};
  ASSERT_EQ(icebreaker(sac + Words{"width=8,discount=0.99,temperature=0.2"}).status, 0);
  const ProgramRun resumed = icebreaker(sac + Words{"width=8"});
  EXPECT_EQ(resumed.status, 0);
  EXPECT_THAT(contents("out/checkpoint"), HasSubstr(R"("discount":"0.99")"));
}

TEST_F(Training, NothingThatItReadsOrThatTheUserChangedIsWrittenOver) {
  const Words brief{"train", "ppo", "--steps", "100", "--set", "games=1", "--out", "out"};
  make_folder(path("out"));
  fs::copy_file(resource("aiData/ppo/ppo.net"), path("out/ppo.net"));
  const std::string start = contents("out/ppo.net");
  for (const Words& more :
       {Words{"--from", "./out/ppo.net"}, Words{"--against", "ppo:weights=out/ppo.net"}, Words{}}) {
    const ProgramRun outcome = icebreaker(brief + more);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(more.empty() ? "out/ppo.net is already there"
                                                    : "out/ppo.net, which it reads"));
  }
  EXPECT_TRUE(contents("out/ppo.net") == start);

  fs::remove(path("out/ppo.net"));
  ASSERT_EQ(icebreaker(brief).status, 0);
  write_file(path("out/ppo.net"), start);
  write_file(path("out/ppo.json"), "// Mine\n" + contents("out/ppo.json"));
  EXPECT_THAT(icebreaker(brief).err, HasSubstr("as ppo.bak"));
  EXPECT_TRUE(contents("out/ppo.bak") == start);
  EXPECT_THAT(contents("out/ppo.json"), HasSubstr("// Mine"));
}

TEST_F(TorchTraining, SacsCriticsFindTheRewardedAction) {
  const std::unique_ptr<SacLearner> sac =
      backend().sac(backend().initialised(perceptron({2, 16, 3}), 1), 2);
  const SacLearner::Steps steps{
      {1, 0, 1, 0, 1, 0}, {0, 1, 2}, {0, 1, 0}, {0, 1, 0, 1, 0, 1}, {0, 0, 0}};
  for (int update = 0; update < 400; ++update) sac->update(steps, {0.01, 0.9, 0.5, 0.9});
  // The soft optimum has scores that differ by reward over temperature.
  const std::vector<float> scores = backend().forward(sac->policy(), std::vector<float>{1, 0});
  EXPECT_NEAR(scores[1] - scores[0], 2, 0.2);
}

TEST_F(TorchTraining, ResearchTellsOpponentsApartAndDrawsIt) {
  const Json found =
      json_of({"train", "research", "--against", "random", "--against", "fsm", "--unseen",
               "utility", "--jobs", "1", "--set", "games=8,updates=20,batch=8", "--out", "out"});
  EXPECT_GT(found["identified"]["value"], 0.6) << found;
  EXPECT_THAT(contents("out/research.html"), HasSubstr("GLOD"));
}

}  // namespace
}  // namespace icebreaker

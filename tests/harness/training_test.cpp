#include <cmath>
#include <csignal>
#include <thread>

#include "agents/evolved/brain.hpp"
#include "agents/formats/sealed_file.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/learning/discriminant.hpp"
#include "harness/jobs/learning/glod.hpp"
#include "harness/jobs/learning/jobs.hpp"
#include "harness/jobs/learning/ppo.hpp"
#include "harness/jobs/learning/sac.hpp"
#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class Training : public ProgramTest {
 protected:
  void SetUp() override { SKIP_UNLESS(has_backend(), "needs libtorch"); }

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

TEST_F(Training, PpoComesToTheSameWeightsOnAnyWorkersAndResumesOnAnother) {
  const auto command = [](const char* folder, const char* jobs) {
    return Words{"train",
                 "ppo",
                 "--steps",
                 "40000",
                 "--jobs",
                 jobs,
                 "--checkpoint-every",
                 "0",
                 "--pool",
                 "random",
                 "--pool",
                 "sac",
                 "--set",
                 "games=4,pool_share=0.25,first_width=32,second_width=16,batch=256",
                 "--out",
                 folder};
  };
  ASSERT_EQ(icebreaker(command("one", "1")).status, 0);
  ASSERT_EQ(icebreaker(command("three", "3")).status, 0);
  EXPECT_TRUE(layers_in("three/ppo.net") == layers_in("one/ppo.net"));

  stop_early(command("stopped", "2"));
  SKIP_UNLESS(ICEBREAKER_TEST_MPI != 0 && is_installed("mpirun"), "the rest needs MPI");
  for (const char* folder : {"ranks", "stopped"}) {
    const ProgramRun ranks = run(on_two_ranks() + command(folder, "1"));
    ASSERT_EQ(ranks.status, 0) << ranks.err;
    EXPECT_TRUE(layers_in(concat(folder, "/ppo.net")) == layers_in("one/ppo.net")) << folder;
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

TEST_F(Training, AnotherRankPlaysGamesForSac) {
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

TEST_F(Training, SacResumesAndPlays) {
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

TEST_F(Training, SacDefaultsToTheShippedSettingsAndAnOlderRunKeepsItsOwn) {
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

TEST_F(Training, SacsCriticsFindTheRewardedAction) {
  const std::unique_ptr<SacLearner> sac =
      backend().sac(backend().initialised(perceptron({2, 16, 3}), 1), 2);
  const SacLearner::Steps steps{
      {1, 0, 1, 0, 1, 0}, {0, 1, 2}, {0, 1, 0}, {0, 1, 0, 1, 0, 1}, {0, 0, 0}};
  for (int update = 0; update < 400; ++update) sac->update(steps, {0.01, 0.9, 0.5, 0.9});
  // The soft optimum has scores that differ by reward over temperature.
  const std::vector<float> scores = backend().forward(sac->policy(), std::vector<float>{1, 0});
  EXPECT_NEAR(scores[1] - scores[0], 2, 0.2);
}

TEST_F(Training, ResearchTellsOpponentsApartAndDrawsIt) {
  const Json found =
      json_of({"train", "research", "--against", "random", "--against", "fsm", "--unseen",
               "utility", "--jobs", "1", "--set", "games=8,updates=20,batch=8", "--out", "out"});
  EXPECT_GT(found["identified"]["value"], 0.6) << found;
  EXPECT_THAT(contents("out/research.html"), HasSubstr("GLOD"));
}

TEST(Advantages, AreDiscountedByTimeAndEndInTheVictory) {
  Parameters parameters("", {{"discount", "0.5"}, {"gae_lambda", "1"}, {"win_bonus", "100"}});
  const Trajectory round{
      {{.value = 0.25, .frames = 120, .gain = -10}, {.frames = 60, .gain = 50}}, {}, 40};
  PpoLearner::Steps steps(2);
  estimate_advantages(round, PpoSettings(parameters), steps);
  EXPECT_FLOAT_EQ(steps[0].returned, -0.1F + 0.25F);
  EXPECT_FLOAT_EQ(steps[1].returned, 0.5F + 0.5F);
  EXPECT_FLOAT_EQ(steps[0].advantage, -0.1F);
}

TEST(Advantages, CountOurOwnHpByCare) {
  Parameters parameters("", {{"own_hp_weight", "0.25"}});
  const Trajectory round{{{.frames = 60, .gain = 10, .taken = 40}}, {}, 0};
  PpoLearner::Steps steps(1);
  estimate_advantages(round, PpoSettings(parameters), steps);
  EXPECT_FLOAT_EQ(steps[0].returned, 0.5F - 0.1F);
}

// PPO's loss as its paper has it.
double ppo_loss(const PpoLearner::Step& step, std::span<const float> outputs,
                const PpoLearner::Settings& settings) {
  double total = 0;
  for (int i = 0; i < action_count; ++i) total += step.mask[i] * std::exp(double{outputs[i]});
  double entropy = 0;
  for (int i = 0; i < action_count; ++i) {
    const double chance = std::exp(double{outputs[i]}) / total;
    entropy -= step.mask[i] * chance * std::log(chance);
  }
  const double ratio = std::exp(double{outputs[step.action]}) / total / step.chance;
  const double gain =
      std::min(ratio * step.advantage,
               std::clamp(ratio, 1 - settings.clip, 1 + settings.clip) * step.advantage);
  return std::pow(outputs.back() - step.returned, 2) - step.importance * gain -
         settings.entropy_bonus * entropy;
}

TEST(Backpropagation, GivesTheSlopeOfPposLossForEveryKindOfParameter) {
  Layers shapes = perceptron({70, 80, 20, action_count + 1});
  shapes[1].activation = Activation::tanh;
  Layers layers = filled(shapes);
  const PpoLearner::Settings settings{.entropy_bonus = 0.3, .clip = 0.2};
  Random random(1);
  Matrix inputs;
  inputs.reshape(12, 70);
  PpoLearner::Steps steps(inputs.rows());
  for (int row = 0; row < inputs.rows(); ++row) {
    for (float& input : inputs[row])
      input = static_cast<float>(random.between(-1, 1) * random.fraction());
    for (std::uint8_t& allowed : steps[row].mask) allowed = random.below(2);
    steps[row].mask[row] = 1;
  }
  Backpropagation network(layers);
  const Matrix& outputs = network.forward(inputs);
  Matrix slopes = outputs;
  for (int row = 0; row < inputs.rows(); ++row) {
    Policy::Chances chances{};
    neural_kernels().softmax(outputs[row].data(), steps[row].mask, 1, chances);
    // Ratios within the clip and past each end, with advantages of both signs.
    steps[row] = {{},   steps[row].mask,
                  row,  chances[row] * std::array{1.0F, 0.5F, 2.0F}[row % 3],
                  0.8F, row % 2 == 0 ? 1.5F : -1.0F,
                  0.3F};
    PpoLearner::differentiate(steps[row], outputs[row], settings, slopes[row]);
  }
  network.backward(slopes);
  const Layers gradient = network.gradient();

  const auto loss_with = [&](float& parameter, float change) {
    const float kept = std::exchange(parameter, parameter + change);
    Network::Scratch scratch;
    const Matrix& changed = Network(layers).forward(inputs, scratch);
    parameter = kept;
    double loss = 0;
    for (int row = 0; row < inputs.rows(); ++row)
      loss += ppo_loss(steps[row], changed[row], settings);
    return loss;
  };
  for (std::size_t layer = 0; layer < layers.size(); ++layer) {
    for (const auto part : {&Layer::weights, &Layer::biases}) {
      double steepest = 0;
      for (int trial = 0; trial < 25; ++trial) {
        constexpr float nudge = 2e-4F;
        const int i = random.below(static_cast<int>((layers[layer].*part).size()));
        float& parameter = (layers[layer].*part)[i];
        const double slope =
            (loss_with(parameter, nudge) - loss_with(parameter, -nudge)) / (2 * nudge);
        EXPECT_NEAR((gradient[layer].*part)[i], slope, 0.01) << "layer " << layer;
        steepest = std::max(steepest, std::abs(slope));
      }
      EXPECT_GT(steepest, 0.1) << "layer " << layer;
    }
  }
}

// Far from every class the best still leads the rest by a lot, so that lead is no guide.
TEST(Glod, RanksAStateByItsBestLikelihoodAlone) {
  Glod glod(14, 1);
  for (int action = 0; action < 14; ++action) {
    for (const float offset : {-1.0F, 1.0F})
      glod.add(action, std::array{(action == 0 ? 20.0F : 0.0F) + offset});
  }
  glod.fit();
  const auto score = [&](float feature) { return glod.score(std::array{feature}); };
  EXPECT_NEAR(score(20), -std::log(2) / 2, 1e-9);
  EXPECT_NEAR(score(0), score(20), 1e-9);
  EXPECT_NEAR(score(10), score(20) - 25, 1e-9);
  EXPECT_NEAR(score(60), score(20) - 400, 1e-9);
  EXPECT_EQ(area_under_roc({2, 3}, {1, 2}), 0.875);
}

TEST(Discriminant, IgnoresADirectionThatIsOnlyNoise) {
  const Discriminant probe({{{0, -50}, {0.1, 60}, {-0.1, 40}}, {{1, -60}, {1.1, 30}, {0.9, -40}}});
  EXPECT_EQ(probe.classify({0, -60}), 0);
  EXPECT_EQ(probe.classify({1, 60}), 1);
}

TEST(Network, EqualsLibtorchAndGivesTheSameBitsOnEveryInstructionSet) {
  SKIP_UNLESS(has_backend(), "needs libtorch");
  Layers with_tanh = perceptron({143, 70, 56});
  with_tanh[0].activation = Activation::tanh;
  for (const Layers& shapes : {perceptron({174, 192, 128, 57}), with_tanh, blank_brain().layers}) {
    const Layers layers = filled(shapes);
    Random random(2);
    std::vector<float> input(layers[0].input_size());
    std::ranges::generate(
        input, [&] { return static_cast<float>(random.between(-1, 1) * random.fraction()); });
    Network::Scratch scratch;
    const Network scalar(layers, InstructionSet::scalar);
    const std::span<const float> output = scalar.forward(input, scratch);
    const std::vector<float> ours(output.begin(), output.end());
    EXPECT_THAT(ours,
                testing::Pointwise(testing::FloatNear(1e-5), backend().forward(layers, input)));
    for (const InstructionSet set : supported_instruction_sets())
      EXPECT_TRUE(std::ranges::equal(Network(layers, set).forward(input, scratch), ours))
          << name_of(set);
  }
}

}  // namespace
}  // namespace icebreaker

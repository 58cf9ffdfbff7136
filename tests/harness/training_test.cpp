#include <cmath>
#include <csignal>
#include <thread>

#include "agents/evolved/brain.hpp"
#include "agents/sealed_file.hpp"
#include "harness/learning/discriminant.hpp"
#include "harness/learning/glod.hpp"
#include "harness/learning/ppo.hpp"
#include "harness/learning/sac.hpp"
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

TEST_F(Training, AnExploiterLearnsToBeatItsOpponent) {
  const std::string small =
      "games=2,first_width=32,second_width=32,batch=128,learning_rate=0.003,rebalanced_share=0";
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
  constexpr FileFormat format{"icebreaker-checkpoint", 1};
  const NamedText ours{"", contents("out/checkpoint")};
  const NamedText theirs{"", contents("grafted/checkpoint")};
  write_file(path("grafted/checkpoint"),
             sealed(unseal(ours, format).header, unseal(theirs, format).payload));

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
  EXPECT_THAT(resumed.err, HasSubstr("began with discount=0.99"));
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

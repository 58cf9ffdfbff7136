#include "native/icebreaker.h"
#include "native/profile_choice.hpp"
#include "native/wire.hpp"
#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

std::string profile(const std::string& agent) {
  return profile_text({parse_agent_spec(agent), ""});
}

PlayerSetup setup_with(DataFiles files) {
  return {.game = {mirror(), {"Ours", "Theirs"}},
          .built_in_profile = profile("random"),
          .files = std::move(files),
          .memory_name = "mem.json"};
}

TEST(ProfileChoice, GoesByCharacterAndLeagueAndThenToTheDefault) {
  PlayerSetup setup = setup_with({{"default.json", profile("mcts:playouts=1")},
                                  {"FLOE-std.json", profile("mcts:playouts=2")},
                                  {"floe-SPEED.json", profile("mcts:playouts=3")},
                                  {"BERG-std.json", "{"}});
  std::string reports;
  const auto chosen = [&] { return choose_profile(setup, reports).agent.values["playouts"]; };
  EXPECT_EQ(chosen(), "2");
  setup.game.agent_names.p2 = "MctsAiKiller";
  EXPECT_EQ(chosen(), "2");
  for (const char* name : {"MctsAi", "MctsAi65", "MctsAi23i"}) {
    setup.game.agent_names.p2 = name;
    EXPECT_EQ(chosen(), "3") << name;
  }
  setup.game.matchup.characters.p1.name = "SECRET";
  EXPECT_EQ(chosen(), "1");
  EXPECT_EQ(reports, "");
}

TEST(ProfileChoice, AMissingOrDamagedFileIsReportedAndPlayGoesOn) {
  std::string reports;
  EXPECT_EQ(choose_profile(setup_with({{"FLOE-std.json", "{"}}), reports).agent.name, "random");
  EXPECT_THAT(reports, AllOf(HasSubstr("FLOE-std.json is not valid JSON"),
                             HasSubstr("default.json is missing")));

  Player player;
  player.open(setup_with({{"default.json", profile("plans")}, {"mem.json", "[]"}}));
  EXPECT_THAT(player.take_reports(), HasSubstr("mem.json is damaged"));
  EXPECT_FALSE(player.failure());
  EXPECT_THAT(player.close(), HasSubstr("icebreaker-habits"));
}

class Thrower : public Agent {
  Key input() override { return ++calls_ < 3 ? key::a : throw std::runtime_error("out of ideas"); }
  int calls_ = 0;
};

TEST(Player, AFaultIsReportedOnceAndThePlayerGoesNeutral) {
  add_agent({"thrower", "Thrower", "", [](Parameters&, std::uint64_t) -> std::unique_ptr<Agent> {
               return std::make_unique<Thrower>();
             }});
  Player player;
  player.open(setup_with({{"default.json", profile("thrower")}}));
  std::vector<Key> keys(5);
  std::ranges::generate(keys, [&] { return player.act({}, false); });
  EXPECT_THAT(keys, testing::ElementsAre(key::a, key::a, 0, 0, 0));
  player.fail("a second fault");
  EXPECT_EQ(player.take_reports(),
            "failed in processing and plays neutral from here: out of ideas\n");
  EXPECT_FALSE(player.has_reports());
}

TEST(Wire, ASetupArrivesWhole) {
  PlayerSetup setup = setup_with({{"a.json", std::string("x\0y", 3)}});
  setup.game.matchup.characters.p2 = wild_character(1);
  setup.seed = 0xfedcba9876543210U;
  setup.side = Side::p2;
  const PlayerSetup read = wire::read_setup(wire::setup_message(setup));
  EXPECT_EQ(std::tie(read.seed, read.side, read.files, read.built_in_profile),
            std::tie(setup.seed, setup.side, setup.files, setup.built_in_profile));
  EXPECT_TRUE(read.game.matchup.characters.p2.motions == setup.game.matchup.characters.p2.motions);
}

// An attack may come back as another row with the same values, so the test is what happens next.
TEST(Wire, AFrameArrivesAsTheSameFight) {
  const Matchup matchup{{wild_character(3), wild_character(4)}, {0, 0}, false};
  FrameData sent{.empty = false, .state = opening_state(matchup)};
  KeyMasher masher(1);
  int projectiles = 0;
  for (int frame = 0; frame < 2000; ++frame) {
    step(sent.state, matchup, {masher.next(), masher.next()});
    projectiles += sent.state.projectiles.size();
    FrameData read;
    ASSERT_TRUE(wire::read_frame(wire::frame_message(sent, true, matchup), matchup, read));
    FrameData original = sent;
    for (int later = 0; later < 20; ++later) {
      for (FrameData* each : {&original, &read}) step_with_some_keys(each->state, matchup, {});
    }
    ASSERT_EQ(wire::frame_message(read, true, matchup),
              wire::frame_message(original, true, matchup))
        << "frame " << frame;
  }
  EXPECT_GT(projectiles, 100);
}

TEST(CInterface, ABadMessageGivesANeutralPlayerAndAReport) {
  const std::string setup = wire::setup_message(setup_with({{"default.json", profile("random")}}));
  for (const std::size_t size : {std::size_t{0}, setup.size() - 1, setup.size()}) {
    IcebreakerPlayer* player = icebreaker_open(setup.data(), size);
    EXPECT_EQ(icebreaker_act(player, "\0\0\0\0\0\0\0\0", 8), ICEBREAKER_HAS_REPORTS);
    std::string reports;
    icebreaker_take_reports(
        player,
        [](void* text, const char* data, size_t length) {
          static_cast<std::string*>(text)->assign(data, length);
        },
        &reports);
    EXPECT_EQ(count_of(reports, "cut short"), 1U);
    icebreaker_free(player);
  }
  EXPECT_EQ(icebreaker_act(nullptr, "", 0), 0);
}

}  // namespace
}  // namespace icebreaker

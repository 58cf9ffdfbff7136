#include "agents/profile.hpp"

#include "harness/lineup/catalogue/profiles.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

TEST(Profile, RoundTripsAndNamesMistakes) {
  const Profile profile{parse_agent_spec("icebreaker:style=standard,own_hp_weight=1.25"),
                        "a command"};
  EXPECT_EQ(parse_profile({"p.json", "\xef\xbb\xbf// A comment\n" + profile_text(profile)}).agent,
            profile.agent);
  const auto error = [](const std::string& rest) {
    return error_of([&] {
      parse_profile({"p.json", R"({"Format": "icebreaker-profile", )" + rest});
    });
  };
  EXPECT_THAT(error(R"("version": 3})"), HasSubstr("up to version 2"));
  EXPECT_THAT(error(R"("version": 1})"), HasSubstr("p.json: It names no agent"));
  EXPECT_THAT(error(R"("version": 1, "agent": "mcts", "parameter": {}})"),
              HasSubstr("Did you mean 'parameters'?"));
  EXPECT_THAT(error(R"("version": 1, "agent": "mcts", "agent": "random"})"),
              HasSubstr("'agent' twice"));
  for (const char* text : {"caf\xe9", "\x95\x5c"})  // Latin-1, and Shift JIS ending in a backslash.
    EXPECT_EQ(error(concat(R"("made_by": ")", text, "\"}")),
              "p.json is not UTF-8 text. Save it as UTF-8.");
  EXPECT_THAT(error("\n\"version\": 1,}"), HasSubstr("line 2"));
  EXPECT_THAT(error("\"a\": " + std::string(100'000, '[')), HasSubstr("deeper than the limit"));
}

AgentSpec champion_stored_as(int version, const std::string& parameters,
                             bool speedrunning = false) {
  return parse_profile(
             {"p.json",
              concat(R"({"format": "icebreaker-profile", "agent": "icebreaker", "version": )",
                     version, R"(, "parameters": {)", parameters, "}}")},
             speedrunning)
      .agent;
}

std::string value_in(const AgentSpec& agent, const std::string& name) {
  for (const Parameter& parameter : parameters_of(agent)) {
    if (parameter.name == name) return parameter.value;
  }
  return "(none)";
}

TEST(Profile, TakesTodaysChampionForWhatItLeavesOut) {
  const Matchup matchup = short_rounds(mirror(), 200);
  AgentSpec sparse = champion_stored_as(2, R"("simulations": 24)");
  override_values(sparse, {});
  EXPECT_EQ(play_agents({sparse, agent_named("fsm")}, matchup, 1).result.digest,
            play_agents("icebreaker:simulations=24", "fsm", matchup, 1).result.digest);
  EXPECT_THAT(sparse.files.at("weights")->name, testing::EndsWith("champion.net"));
  EXPECT_THAT(agent_named("icebreaker").values, testing::IsEmpty());
  const auto is_to_order = [](const Parameter& p) {
    return p.name == "strength" || p.name == "adaptive" || p.name == "archetype" ||
           p.name.ends_with("_reward");
  };
  EXPECT_LE(std::ranges::count_if(parameters_of(sparse), std::not_fn(is_to_order)), 45);
}

TEST(Profile, OfVersion1GetsTheFirstNamesAndDefaults) {
  const std::string given =
      R"("Trials": 7, "defence": 2, "speed_reading": 0.25, "side_by_side": 1)";
  const AgentSpec standard = champion_stored_as(1, given);
  EXPECT_EQ(value_in(standard, "simulations"), "7");
  EXPECT_EQ(value_in(standard, "weights"), "ppo");
  EXPECT_EQ(value_in(standard, "rival_weights"), "none");
  EXPECT_EQ(value_in(standard, "own_hp_weight"), "1");
  EXPECT_EQ(value_in(standard, "route_budget"), "0");
  EXPECT_EQ(champion_stored_as(1, given, true),
            (AgentSpec{"plans", {{"own_hp_weight", "2"}, {"speed_predicted_share", "0.25"}}}));
  EXPECT_THAT(error_of([] { champion_stored_as(1, R"("trials": 1, "simulations": 2)"); }),
              HasSubstr("twice"));
}

TEST(Profile, FormerNamesAreReadInNothingElse) {
  EXPECT_THAT(error_of([] { champion_stored_as(2, R"("trials": 7)"); }),
              HasSubstr("no parameter 'trials'"));
  EXPECT_THAT(error_of([] { parse_agent_spec("icebreaker:trials=7"); }),
              HasSubstr("no parameter 'trials'"));
}

TEST(Profile, WhatWeShipHasNamesThatNeedNoCheckout) {
  EXPECT_EQ(agent_named("ppo:weights=Champion").files.at("weights")->text,
            read_data_file(source_path("aiData/icebreaker/champion.net")).text);
  EXPECT_EQ(agent_named("minimax/zen-std").values,
            agent_named(source_path("aiData/minimax/ZEN-std.json")).values);
  EXPECT_THAT(error_of([] { agent_named("ppo:weights=./champion"); }), HasSubstr("Cannot read"));
}

}  // namespace
}  // namespace icebreaker

// league --year 2026 and tune --league style.
#include "harness/jobs/ladder/style_league.hpp"

#include "tests/support/games.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

class StyleLeague : public ProgramTest {
 protected:
  void SetUp() override { copy_character("FLOE", "cast/NEZ"); }

  static Words short_games() { return {"--characters", "cast", "--round-frames", "400"}; }
};

TEST(StyleProfile, TakesTheCharactersArchetypeUnlessItWasGivenOne) {
  const auto archetype_for = [](const char* typed, const char* character) {
    return values_of(parameters_of(style_agent_for(find_profiles(typed), character)))["archetype"];
  };
  EXPECT_EQ(archetype_for("icebreaker", "GARNET"), "rushdown");
  EXPECT_EQ(archetype_for("icebreaker", "NEZ"), "zoning");
  EXPECT_EQ(archetype_for("icebreaker:archetype=none", "NEZ"), "none");
  EXPECT_EQ(archetype_for("fsm", "NEZ"), "");
  EXPECT_TRUE(style_agent_for(find_profiles("teacher"), "NEZ").files.at("weights")->text ==
              agent_named("teacher:archetype=zoning").files.at("weights")->text);
}

TEST_F(StyleLeague, RanksByRoundsWonAndThenByStyle) {
  const Words league = Words{"league", "teacher",   "fsm", "utility", "--against",
                             "random", "--latency", "100", "--out",   "run"} +
                       short_games();
  const Json result = json_of(league + Words{"--year", "2026"});
  ASSERT_EQ(result.at("leagues").size(), 2U);
  EXPECT_EQ(result["leagues"][1].at("league"), "NEZ Style");
  EXPECT_THAT(json_text(result.at("warnings")), testing::HasSubstr("GARNET is left out"));
  EXPECT_THAT(string_in(result, "assumptions"), testing::HasSubstr("do not say"));
  std::vector<std::pair<int, double>> merits;
  for (const Json& row : result["leagues"][1].at("table")) {
    double sum = 0;
    for (const Json& round : result.at("rounds")) {
      const bool is_p1 = round.at("p1") == row.at("agent") && round.at("p2") == "random";
      if (!is_p1 && (round["p2"] != row["agent"] || round["p1"] != "random")) continue;
      for (const Json& score : round.at(is_p1 ? "p1_style" : "p2_style")) sum += score.get<int>();
    }
    EXPECT_EQ(row.at("rounds"), 30);
    EXPECT_NEAR(row.at("mean_style").get<double>(), sum / 30, 1e-9);
    merits.emplace_back(row.at("won"), row.at("mean_style"));
  }
  EXPECT_TRUE(std::ranges::is_sorted(merits, std::greater()));
  EXPECT_THAT(icebreaker(league + Words{"--character", "NEZ", "--rules", "7.1"}).err,
              testing::HasSubstr("style league"));
}

TEST_F(StyleLeague, SaysWhatItLacks) {
  const auto error_of = [&](const Words& more) {
    return icebreaker(Words{"league", "fsm", "random", "--year", "2026"} + more).err;
  };
  EXPECT_THAT(error_of({}), testing::HasSubstr("neither was found"));
  EXPECT_THAT(error_of({"--character", "FLOE"}), testing::HasSubstr("no style scores"));
  EXPECT_THAT(error_of({"--characters", "cast", "--rules", "4.50"}),
              testing::HasSubstr("Only the rules of 7.1"));
}

TEST_F(StyleLeague, TuningTrainsAProfileOfItsOwnThatTheLeaguePrefers) {
  const Json result =
      json_of(Words{"tune", "icebreaker", "--league", "style", "--against", "random", "--profiles",
                    "mine", "--trial", "simulations=0,route_budget=0", "--out", "run", "--set",
                    "generations=1,population=2,games=1,confirmation=2,speed_network_steps=1"} +
              short_games());
  EXPECT_THAT(string_in(result.at("profiles").at(0), "profile"),
              testing::EndsWith("NEZ-style.json"));
  const AgentSpec winner = agent_named(path("run/NEZ-style/winner.json"));
  EXPECT_EQ(winner.values.at("archetype"), "zoning");
  EXPECT_TRUE(winner.values.contains("range_reward"));
  EXPECT_FALSE(winner.files.at("weights")->text ==
               agent_named("icebreaker").files.at("weights")->text);

  write_profile(path("kept/default.json"), {agent_named("icebreaker")});
  write_profile(path("kept/NEZ-style.json"), {winner});
  const ProfileSet kept = find_profiles(path("kept").string());
  EXPECT_TRUE(style_agent_for(kept, "NEZ").values.contains("range_reward"));
  EXPECT_FALSE(kept.agent_for("NEZ", false).values.contains("range_reward"));
}

}  // namespace
}  // namespace icebreaker

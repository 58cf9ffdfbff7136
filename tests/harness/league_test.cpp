#include "harness/jobs/ladder/league.hpp"

#include <set>

#include "harness/runs/runner/official_logs.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

Schedule three_jars() {
  return {.entrants = {{"a"}, {"b"}, {"c"}}, .games = {{{"FLOE", "FLOE"}}, {{"BERG", "BERG"}}}};
}

TEST(Schedule, GamesComeInSideSwappedPairsWithOneOpening) {
  Schedule schedule = three_jars();
  schedule.pairings = round_robin(3);
  schedule.games_per_pairing = 5;
  std::map<std::tuple<int, int, std::string>, int> games;
  std::set<std::uint64_t> seeds;
  for (std::int64_t number = 0; number < schedule.size(); ++number) {
    const GameOrder order = schedule.order(number);
    ++games[{order.places.p1, order.places.p2, order.game.label()}];
    seeds.insert(order.seed);
    ASSERT_TRUE(order.opening_seed);
    if (number % 2 == 1 && number < 12) {
      EXPECT_EQ(order.opening_seed, schedule.order(number - 1).opening_seed);
    }
  }
  EXPECT_EQ(seeds.size(), 15U);
  EXPECT_NE(schedule.order(0).opening_seed, schedule.order(6).opening_seed);
  EXPECT_EQ((games[{1, 2, "FLOE"}]), 2);
  EXPECT_EQ((games[{2, 1, "FLOE"}]), 1);
  EXPECT_EQ((games[{2, 1, "BERG"}]), 1);

  schedule.entrants[0].kind = ProfileSet{{{"random"}}};
  EXPECT_FALSE(schedule.order(0).opening_seed) << "the seed varies this game already";
}

TEST(League, PlacesEarnFormulaOnePointsAndTiesShareOne) {
  std::vector<LeagueScore> scores{std::nullopt, {{9, 1}}, {{9, 2}}, {{9, 1}}};
  for (int rounds = 8; rounds > 0; --rounds) scores.emplace_back(std::pair(rounds, 0));
  std::vector<int> points;
  for (const Placing& placing : placings(scores)) points.push_back(placing.points);
  EXPECT_THAT(points, testing::ElementsAre(0, 18, 25, 18, 12, 10, 8, 6, 4, 2, 1, 0));
}

TEST(League, FollowsTheOfficialRules) {
  const League league(three_jars());
  ASSERT_EQ(league.size(), 2 * (2 + 2 * 10));
  Standings standings(3, true);
  for (std::int64_t number = 0; number < league.size(); ++number) {
    const GameOrder order = league.order(number);
    EXPECT_FALSE(order.opening_seed);
    // In Standard P1 always wins, and b with more HP. Against c, a knocks out in 20 s, and b in
    // 10 s as P1 but only leads on time as P2.
    RoundResult round{{order.places.p1 == 1 ? 200 : 100, 0}, order.places.p1 == 1 ? 600 : 1200};
    if (order.places.p1 == 2)
      round = order.places.p2 == 0 ? RoundResult{{0, 100}, 1200} : RoundResult{{10, 300}, 3600};
    standings.add(order, {number, {.rounds = {3, round}}});
  }
  const Json json = league.json(standings);
  EXPECT_EQ(
      json_text(json["leagues"][0]),
      R"({"league":"FLOE Standard","table":[{"agent":"b","place":1,"points":25,"rounds":6,"won":3,"hp_left":600},)"
      R"({"agent":"a","place":2,"points":18,"rounds":6,"won":3,"hp_left":300}]})");
  const Json& speedrunning = json["leagues"][3]["table"];
  EXPECT_EQ(speedrunning[0]["agent"], "a");
  EXPECT_DOUBLE_EQ(speedrunning[0]["mean_seconds"], 20);
  EXPECT_DOUBLE_EQ(speedrunning[1]["mean_seconds"], (10 + 70) / 2.0);
  EXPECT_EQ(speedrunning[1]["rounds"], 30);
  EXPECT_EQ(json["overall"][1]["points"], 86);
  EXPECT_EQ(point_log({{{400, 382}, 100}, {{0, 5}, 3600}}), "1,400,382,100\n2,0,5,3600\n");
}

TEST(League, AnEntrantThatLeavesAGameUnscoredCostsNobodyElse) {
  const League league(
      {.entrants = {{"a"}, {"b"}, {"broken"}, {"MctsAi"}}, .games = {{{"FLOE", "FLOE"}}}});
  Standings standings(4, true);
  for (std::int64_t number = 0; number < league.size(); ++number) {
    const GameOrder order = league.order(number);
    GameRecord record{number, {.rounds = {3, {{100, 0}, 600}}}};
    if (order.places == PerSide<int>{0, 2}) record.result = {.fault = Fault{Side::p2}};
    standings.add(order, record);
  }
  const Json leagues = league.json(standings)["leagues"];
  EXPECT_EQ(leagues[0]["table"][0]["won"], 3);
  EXPECT_EQ(leagues[0]["table"][1]["won"], 3);
  EXPECT_EQ(leagues[0]["table"][2]["place"], nullptr);
  EXPECT_EQ(leagues[1]["table"][2]["place"], 1);
  EXPECT_THAT(league.tables(standings)[0].note, HasSubstr("broken is not placed"));
}

}  // namespace
}  // namespace icebreaker

// Every interval holds the truth as often as it says, in seeded runs whose truth is known.
#include <cmath>
#include <numeric>

#include "harness/base/stats/rating.hpp"
#include "harness/jobs/ladder/comparison.hpp"
#include "harness/jobs/ladder/summary.hpp"
#include "simulator/random.hpp"
#include "tests/support/program.hpp"

namespace icebreaker {
namespace {

constexpr int simulated_runs = 400;
constexpr int least_covered = 364;  // 95% is 380, give or take 9.

int covers(const Estimate& estimate, double truth) {
  return estimate.low <= truth && truth <= estimate.high ? 1 : 0;
}

// `round_of` gives each round with the first entrant as P1.
Standings made_up_run(int games, GameOrder order, const std::function<RoundResult(int)>& round_of,
                      bool repeats_count = false) {
  Standings standings(2, repeats_count);
  for (int game = 0; game < games; ++game) {
    GameRecord record{.result = {.digest = repeats_count ? game % 2 + 1U : game + 1U}};
    for (int round = 0; round < rounds_per_game; ++round) {
      PerSide<int>& hp = record.result.rounds.emplace_back(round_of(game * 3 + round)).hp;
      if (game % 2 == 1) std::swap(hp.p1, hp.p2);
    }
    order.number = game;
    order.places = {game % 2, 1 - game % 2};
    order.ends_pair = game % 2 == 1;
    standings.add(order, record);
    order.game = order.game.swapped();
  }
  return standings;
}

Standings made_up_sweep(int games, const GameOrder& order, bool repeats_count = false) {
  return made_up_run(
      games, order,
      [](int) {
        return RoundResult{{400, 0}, 600};
      },
      repeats_count);
}

// With the chance `alike`, all the rounds of a pair with an opening, or else of a game, go one way.
void expect_coverage(bool openings, int pairs, double rate, double alike, Random& random) {
  const int cluster = openings ? 6 : 3;
  std::array<int, 3> covered{};
  double width = 0;
  for (int run = 0; run < simulated_runs; ++run) {
    bool together = false;
    bool won = false;
    const Standings standings = made_up_run(
        2 * pairs, {.opening_seed = openings ? std::optional<std::uint64_t>(1) : std::nullopt},
        [&](int round) {
          if (round % cluster == 0) together = random.fraction() < alike;
          if (round % cluster == 0 || !together) won = random.fraction() < rate;
          const int hp = random.between(1, 199);
          return RoundResult{won ? PerSide<int>{hp, 0} : PerSide<int>{0, hp}, 600};
        });
    const Score score = standings.score(0);
    covered[0] += covers(score.win_rate(), rate);
    covered[1] += covers(score.mean_margin(), 100 * (2 * rate - 1));
    covered[2] +=
        covers(standings.ratings()[0].value_or(Estimate{}), 200 * std::log10(rate / (1 - rate)));
    width += (score.win_rate().high - score.win_rate().low) / simulated_runs;
  }
  EXPECT_THAT(covered, testing::Each(testing::Ge(least_covered)))
      << pairs << " pairs at " << rate << ", " << alike << " alike";
  const double exact =
      2 * normal_95 * std::sqrt(rate * (1 - rate) * (1 + (cluster - 1) * alike) / (6 * pairs));
  EXPECT_LT(width, 1.45 * exact);
}

TEST(Coverage, HoldsHoweverAlikeTheRoundsOfAPairOrAGameAre) {
  Random random(1);
  for (const bool openings : {true, false}) {
    for (const auto& [pairs, rate, alike] : {std::tuple{10, 0.5, 0.0},
                                             {10, 0.5, 1.0},
                                             {10, 0.7, 0.5},
                                             {30, 0.85, 0.8},
                                             {30, 0.6, 0.0}})
      expect_coverage(openings, pairs, rate, alike, random);
  }
}

TEST(Coverage, HoldsWhenTheSideOrTheCharacterDecidesGames) {
  Random random(2);
  constexpr std::array rates{0.95, 0.35, 0.55, 0.05};  // For each side of two characters.
  int covered = 0;
  for (int run = 0; run < simulated_runs; ++run) {
    bool won = false;
    const Standings standings = made_up_run(12, {}, [&](int round) {
      if (round % 3 == 0) won = random.fraction() < rates[round / 3 % 4];
      return RoundResult{won ? PerSide<int>{1, 0} : PerSide<int>{0, 1}, 600};
    });
    covered += covers(standings.score(0).win_rate(), 0.475);
  }
  EXPECT_GE(covered, least_covered);
}

TEST(Coverage, HoldsForMeansThatARareResultMoves) {
  Random random(3);
  const RoundResult draw{{400, 400}, 3600};
  const RoundResult quick_win{{390, 0}, 600};
  const RoundResult loss{{0, 300}, 900};
  for (const auto& [usual, rare] :
       {std::pair{draw, quick_win}, {draw, loss}, {quick_win, loss}, {quick_win, draw}}) {
    for (const auto& [games, chance] : {std::pair{2, 0.3}, {6, 0.2}, {12, 0.05}, {40, 0.08}}) {
      std::array<int, 2> covered{};
      const auto truth = [&, &chance = chance, &usual = usual, &rare = rare](auto figure) {
        return std::lerp(figure(usual), figure(rare), chance);
      };
      for (int run = 0; run < simulated_runs; ++run) {
        Score score;
        for (int game = 0; game < games; ++game)
          score.add(std::vector(3, random.fraction() < chance ? rare : usual), Side::p1, {});
        covered[0] += covers(score.mean_margin(),
                             truth([](const RoundResult& r) { return 1.0 * r.hp.p1 - r.hp.p2; }));
        covered[1] += covers(score.speedrun_time(), truth([](const RoundResult& r) {
                               return speedrun_frames_of(r, Side::p1) / 60.0;
                             }));
      }
      EXPECT_THAT(covered, testing::Each(testing::Ge(least_covered))) << games << " games";
    }
  }
}

TEST(Coverage, HoldsForEveryRatingOfARoundRobinOrAGauntlet) {
  Random random(4);
  constexpr int runs = 100;
  // The first has so few games that an extra draw in each pairing would pull its ratings together.
  for (const auto& [elos, hosts, games] :
       {std::tuple{std::vector<double>{600, 450, 250, 100, 0, -100, -250, -450, -600}, 9, 2},
        {{700, -300, -400}, 3, 20},
        {{400, 300, -100, -600}, 1, 20}}) {
    const auto players = static_cast<int>(elos.size());
    std::vector<int> covered(players);
    for (int run = 0; run < runs; ++run) {
      std::vector<HeadToHead> results;
      for (int first = 0; first < hosts; ++first) {
        for (int second = first + 1; second < players; ++second) {
          Sample& sample = results.emplace_back(HeadToHead{first, second}).half_points;
          const double chance = expected_score(elos[first] - elos[second]);
          const auto round = [&] { return random.fraction() < chance ? 2 : 0; };
          for (int game = 0; game < games; ++game)
            sample.add(random.below(2) == 0 ? 3 * round() : round() + round() + round(), 3);
        }
      }
      const std::vector<Estimate> ratings = elo_ratings(players, results);
      for (int i = 0; i < players; ++i) covered[i] += covers(ratings[i], elos[i]);
    }
    EXPECT_THAT(covered, testing::Each(testing::Ge(89))) << players;  // 95, give or take 4.
  }
}

TEST(Coverage, HoldsForTheLeadsOfAComparisonThatStopsWhenItIsSure) {
  Random random(5);
  for (const auto& [newer, older] : {std::pair{0.6, 0.6}, {0.6, 0.5}, {0.99, 0.8}}) {
    std::array<int, 2> covered{};
    for (int run = 0; run < simulated_runs; ++run) {
      Comparison comparison({.elo0 = 0, .elo1 = 120}, 3, Comparison::Method::against_others);
      while (comparison.outcome() == Sprt::Outcome::inconclusive) {
        for (const double chance : {newer, older}) {
          std::array<Score, 2> pair;
          for (Score& game : pair) {
            std::array<RoundResult, 3> rounds;
            for (RoundResult& round : rounds)
              round.hp[random.fraction() < chance ? Side::p1 : Side::p2] = 300;
            game.add(rounds, Side::p1, {});
          }
          comparison.add(pair);
        }
      }
      covered[0] += covers(comparison.lead_in_points(), newer - older);
      covered[1] += covers(comparison.lead_in_hp(), 600 * (newer - older));
    }
    EXPECT_THAT(covered, testing::Each(testing::Ge(least_covered))) << newer << " and " << older;
  }
}

TEST(Coverage, HoldsForTheBestOfSeveralExploiters) {
  Random random(6);
  constexpr int exploiters = 16;
  int covered = 0;
  for (int run = 0; run < simulated_runs; ++run) {
    std::array<Sample, exploiters> all;
    for (Sample& wins : all) {
      for (int game = 0; game < 50; ++game) wins.add(random.below(2));
    }
    covered += covers(std::ranges::max(all, {}, &Sample::sum).share(exploiters), 0.5);
  }
  EXPECT_GE(covered, least_covered);
}

TEST(Bounds, ASweepPartsTheRatingsMoreWithEveryGame) {
  double last = 0;
  for (const int games : {12, 60, 600}) {
    const Standings standings = made_up_sweep(games, {.opening_seed = 1});
    const Estimate winner = standings.ratings()[0].value_or(Estimate{});
    EXPECT_NEAR(standings.ratings()[1].value_or(Estimate{}).high, -winner.low, 0.01);
    EXPECT_GT(winner.low, last);
    EXPECT_GT(winner.high - winner.value, 2 * (winner.value - winner.low));
    EXPECT_NEAR(expected_score(2 * winner.low), standings.score(0).win_rate().low, 0.02);
    last = winner.low;
  }
}

TEST(Bounds, AChainOfSweepsPartsEveryRating) {
  Sample sweep;
  for (int game = 0; game < 60; ++game) sweep.add(6, 3);
  const std::vector<Estimate> ratings =
      elo_ratings(3, {{HeadToHead{0, 1, sweep}, {0, 2, sweep}, {1, 2, sweep}}});
  EXPECT_GT(ratings[0].low, ratings[1].high);
  EXPECT_GT(ratings[1].low, ratings[2].high);
}

TEST(Bounds, TheGameIsTheUnitUnlessAPairSharesAnOpeningOrLeavesNothingToChance) {
  EXPECT_EQ(win_rate_text(made_up_sweep(6, {}).score(0)), "100.0% (61.0-100.0)");
  EXPECT_EQ(win_rate_text(made_up_sweep(6, {.opening_seed = 1}).score(0)), "100.0% (43.9-100.0)");
  const Entrant fsm = find_entrant("fsm", {});
  EXPECT_EQ(made_up_sweep(2, {.entrants = {fsm, fsm}}).score(0).units(), 1);
}

TEST(Bounds, RepeatsThatALeagueCountsNarrowNothing) {
  const Score repeated = made_up_sweep(10, {}, true).score(0);
  EXPECT_EQ(repeated.rounds(), 30);
  EXPECT_EQ(seconds_text(repeated), seconds_text(made_up_sweep(2, {}).score(0)));
}

TEST(Bounds, AMarginIsNeverCertainAndNeverImpossible) {
  const auto margin = [](int games, const GameSpec& game, RoundResult first, RoundResult later) {
    return made_up_run(games, {.game = game}, [&](int round) { return round < 3 ? first : later; })
        .score(0);
  };
  const RoundResult draw{{400, 400}, 3600};
  EXPECT_EQ(margin_text(margin(12, {}, draw, draw)), "0 (-106 to +106)");
  EXPECT_EQ(margin_text(margin(2, {}, {{300, 0}}, {{0, 100}})), "+100 (-400 to +400)");
  EXPECT_EQ(margin_text(margin(2, {.hp = {500, 50}}, {{300, 0}}, {{0, 20}})), "+140 (-50 to +500)");
  // HP that no round could take does not widen it.
  const RoundResult long_draw{{999'900, 999'900}, 3600};
  EXPECT_EQ(margin_text(margin(12, {.hp = {1'000'000, 1'000'000}}, long_draw, long_draw)),
            "0 (-106 to +106)");
  EXPECT_EQ(margin_text(margin(2, {.time_mode = true}, {{0, -700}}, {{-100, 0}})),
            "+300 (-1400 to +1400)");
  EXPECT_EQ(interval_text({0, -0.2, 0.3}, 0, true), "0.0 (-0.2 to +0.3)");
}

class PrintedIntervals : public ProgramTest {
 protected:
  // Returns how many it found.
  static int expect_open_and_possible(const Json& json, const std::string& key = "") {
    static const std::map<std::string, Limits> limits{
        {"elo", {-1e4, 1e4}},  {"hp_margin", {-400, 400}}, {"win_rate", {0, 1}},
        {"gain", {-100, 100}}, {"hp", {-800, 800}},        {"speedrun_seconds", {0, 70}},
        {"rounds", {-1, 1}}};
    if (!json.is_structured()) return 0;
    if (!json.contains("low")) {
      int found = 0;
      for (const auto& item : json.items())
        found += expect_open_and_possible(item.value(), item.key());
      return found;
    }
    const auto [least, most] = limits.at(key);
    const std::vector<double> rising{least, json["low"], json["value"], json["high"], most};
    EXPECT_TRUE(std::ranges::is_sorted(rising)) << key << json_text(json);
    EXPECT_LT(json["low"], json["high"]) << key;
    return 1;
  }
};

TEST_F(PrintedIntervals, AreOpenAndPossibleInEveryCommand) {
  for (const Words& command : std::vector<Words>{
           {"match", "random", "fsm"},
           {"match", "random", "fsm", "--games", "2", "--time-mode", "--round-frames", "60"},
           {"match", "random", "random", "--games", "6", "--round-frames", "5"},
           {"ladder", "ppo", "fsm", "random", "--games", "4"},
           {"league", "fsm", "random", "--against", "chain", "--character", "FLOE"},
           {"balance", "random", "--character", "FLOE,BERG", "--games", "4"},
           {"compare", "ppo", "ppo:temperature=0.9", "--against", "random", "--games", "4"},
           {"tune", "fsm", "--against", "random", "--profiles", "mine", "--set",
            "generations=1,population=2,games=1,confirmation=2,pace=0"}})
    EXPECT_GT(expect_open_and_possible(json_of(command)), 0) << command.front();
}

}  // namespace
}  // namespace icebreaker

#include <gmock/gmock.h>

#include <cmath>

#include "harness/base/stats/rating.hpp"
#include "harness/base/stats/sprt.hpp"
#include "harness/base/support/durations.hpp"
#include "harness/jobs/ladder/time_box.hpp"
#include "simulator/random.hpp"

namespace icebreaker {
namespace {

// The four examples of Newcombe (1998), "Two-sided confidence intervals for the single proportion".
TEST(Intervals, WilsonMatchesThePublishedExamples) {
  for (const auto& [won, played, low, high] : {std::tuple{81, 263, 0.2553, 0.3662},
                                               {15, 148, 0.0624, 0.1605},
                                               {0, 20, 0.0, 0.1611},
                                               {1, 29, 0.0061, 0.1718}}) {
    Sample sample;
    for (int trial = 0; trial < played; ++trial) sample.add(trial < won ? 1 : 0);
    EXPECT_NEAR(sample.share().low, low, 1e-4);
    EXPECT_NEAR(sample.share().high, high, 1e-4);
  }
}

TEST(Intervals, AMeanOfValuesThatFillTheirLimitsHasStudentsInterval) {
  Sample sample;
  for (int value = 0; value < 100; ++value) sample.add(value % 5 + 1);
  const Estimate mean = sample.mean({0, 6});
  EXPECT_DOUBLE_EQ(mean.value, 3);
  EXPECT_NEAR(mean.high, 3 + 1.984 * std::sqrt(2.0 / 99), 1e-3);
  EXPECT_NEAR(mean.low, 3 - 1.984 * std::sqrt(2.0 / 99), 1e-3);
}

HeadToHead independent_rounds(int first, int second, int won, int lost) {
  HeadToHead result{first, second};
  for (int round = 0; round < won + lost; ++round) result.half_points.add(round < won ? 2 : 0);
  return result;
}

TEST(Rating, AScoreOfThreeQuartersIsALeadOf191) {
  const std::vector<Estimate> ratings = elo_ratings(2, {{independent_rounds(0, 1, 7500, 2500)}});
  EXPECT_NEAR(ratings[0].value - ratings[1].value, 190.85, 0.1);
  EXPECT_NEAR(ratings[0].value + ratings[1].value, 0, 1e-6);
  // By the delta method the lead is known to 1.96 * 173.72 / sqrt(10000 * 0.75 * 0.25), and each
  // has half.
  EXPECT_NEAR(ratings[0].high - ratings[0].value, 7.863 / 2, 0.01);
}

TEST(Rating, ALeadIsKnownAsWellAsTheTwoPlayersGamesAllow) {
  const EloLead lead = elo_lead(2, {{independent_rounds(0, 1, 7500, 2500)}}, 0, 1);
  EXPECT_NEAR(lead.value - lead.low, 7.863, 0.02);
  // A third player that is hardly known widens their own intervals, but not that of the lead.
  const EloLead among_three =
      elo_lead(3, {{independent_rounds(0, 1, 7500, 2500), independent_rounds(1, 2, 2, 2)}}, 0, 1);
  EXPECT_NEAR(among_three.low, lead.low, 0.1);
}

TEST(Rating, RecoversTrueRatingsThroughAGauntletAndSurvivesASweep) {
  const auto at_a_lead_of = [](int opponent, double lead) {
    constexpr int rounds = 1'000'000;
    HeadToHead result{0, opponent};
    result.half_points.add(std::llround(2 * rounds * expected_score(lead)), rounds);
    return result;
  };
  const std::vector<Estimate> ratings =
      elo_ratings(4, {{at_a_lead_of(1, 100), at_a_lead_of(2, -200)}});
  EXPECT_NEAR(ratings[2].value - ratings[1].value, 300, 0.01);
  EXPECT_NEAR(elo_ratings(2, {{at_a_lead_of(1, 1e4)}})[0].value, 200 * std::log10(2e6 + 1), 0.01);
}

// Figures from fastchess's own tests of its logistic model.
TEST(Sprt, MatchesFastchess) {
  using Counts = std::vector<std::int64_t>;
  EXPECT_NEAR((Sprt{0.5, 2.5}.log_likelihood_ratio(Counts{21184, 40708, 21404})), -1.57, 0.01);
  EXPECT_NEAR((Sprt{0, 2}.log_likelihood_ratio(Counts{57030, 106593, 57433})), -2.59, 0.01);
  EXPECT_NEAR((Sprt{0.5, 2.5}.log_likelihood_ratio(Counts{223, 9863, 21279, 10037, 246})), -3.07,
              0.01);
  EXPECT_NEAR((Sprt{0, 2}.log_likelihood_ratio(Counts{871, 26175, 55983, 26678, 821})), -4.98,
              0.01);
  EXPECT_NEAR(Sprt{}.bound(), 2.944, 0.001);
}

TEST(Sprt, DecidesASweepWithinTwentyGames) {
  const Sprt test{0, 30};
  using Counts = std::array<std::int64_t, 3>;
  EXPECT_EQ(test.outcome(Counts{0, 0, 10}), Sprt::Outcome::better);
  EXPECT_EQ(test.outcome(Counts{10, 0, 0}), Sprt::Outcome::not_better);
  // Equals whose pairs each go one way would do this one time in sixteen.
  EXPECT_EQ(test.outcome(Counts{0, 0, 4}), Sprt::Outcome::inconclusive);
}

TEST(Sprt, KeepsItsErrorRateWhenEveryPairIsASweep) {
  const Sprt test{0, 100};
  Random random(2);
  int mistakes = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::array<std::int64_t, 2> counts{};
    while (test.outcome(counts) == Sprt::Outcome::inconclusive) ++counts[random.below(2)];
    mistakes += test.outcome(counts) == Sprt::Outcome::better ? 1 : 0;
  }
  EXPECT_LE(mistakes, 63);  // 5% is 50, give or take 13.
}

TEST(TimeBox, StopsBeforeALapThatWouldOverrun) {
  using namespace std::chrono_literals;
  TimeBox box(60s);
  EXPECT_TRUE(box.has_room_for_a_lap(20s));
  EXPECT_TRUE(box.has_room_for_a_lap(35s));
  EXPECT_FALSE(box.has_room_for_a_lap(45s));
}

TEST(Sprt, IsWrongNoMoreOftenThanItSays) {
  const Sprt test{0, 60};
  Random random(1);
  for (const auto& [lead, wrong] :
       {std::pair{0.0, Sprt::Outcome::better}, {60.0, Sprt::Outcome::not_better}}) {
    int mistakes = 0;
    for (int trial = 0; trial < 300; ++trial) {
      std::array<std::int64_t, 7> counts{};
      ASSERT_EQ(test.outcome(counts), Sprt::Outcome::inconclusive);
      while (test.outcome(counts) == Sprt::Outcome::inconclusive) {
        int won = 0;
        for (int round = 0; round < 6; ++round)
          won += random.fraction() < expected_score(lead) ? 1 : 0;
        ++counts[won];
      }
      mistakes += test.outcome(counts) == wrong ? 1 : 0;
    }
    EXPECT_LE(mistakes, 22) << "at a lead of " << lead;  // 5% is 15, give or take 7.
  }
}

TEST(Durations, PercentilesAreAtMostSixPercentHigh) {
  Durations durations;
  EXPECT_EQ(durations.percentile_ms(0.5), 0);
  for (int microseconds = 1; microseconds <= 10'000; ++microseconds)
    durations.add(std::chrono::microseconds(microseconds));
  for (const double share : {0.01, 0.5, 0.99, 1.0}) {
    EXPECT_GE(durations.percentile_ms(share), 10 * share);
    EXPECT_LE(durations.percentile_ms(share), 10 * share * 1.0625);
  }
}

}  // namespace
}  // namespace icebreaker

// The classifiers of `train research`.
#include <cmath>

#include "harness/jobs/learning/discriminant.hpp"
#include "harness/jobs/learning/glod.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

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

}  // namespace
}  // namespace icebreaker

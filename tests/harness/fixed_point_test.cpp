// Learning's arithmetic, against the same sums in double precision.
#include <bit>
#include <cmath>
#include <numeric>

#include "agents/portable_math.hpp"
#include "harness/jobs/learning/ppo_learner.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

using Exact = std::vector<std::vector<double>>;

Matrix random_matrix(int rows, int columns, Random& random, double share_of_zeros = 0) {
  Matrix matrix(rows, columns);
  for (int row = 0; row < rows; ++row) {
    for (float& value : matrix[row])
      value = random.fraction() < share_of_zeros ? 0 : static_cast<float>(gaussian(random));
  }
  return matrix;
}

Exact exact_of(const Matrix& matrix) {
  Exact exact;
  for (int row = 0; row < matrix.rows(); ++row)
    exact.emplace_back(matrix[row].begin(), matrix[row].end());
  return exact;
}

Exact flipped(const Exact& matrix) {
  Exact result(matrix.front().size(), std::vector<double>(matrix.size()));
  for (std::size_t i = 0; i < matrix.size(); ++i) {
    for (std::size_t j = 0; j < result.size(); ++j) result[j][i] = matrix[i][j];
  }
  return result;
}

Exact times(const Exact& left, const Exact& right) {
  const Exact columns = flipped(right);
  Exact product;
  for (const std::vector<double>& row : left) {
    std::vector<double>& sums = product.emplace_back();
    for (const std::vector<double>& column : columns)
      sums.push_back(std::inner_product(row.begin(), row.end(), column.begin(), 0.0));
  }
  return product;
}

// The root mean square of the differences, over that of the exact values.
double relative_error(const Exact& found, const Exact& exact) {
  double errors = 0;
  double squares = 0;
  for (std::size_t i = 0; i < exact.size(); ++i) {
    for (std::size_t j = 0; j < exact[i].size(); ++j) {
      errors += std::pow(found.at(i).at(j) - exact[i][j], 2);
      squares += std::pow(exact[i][j], 2);
    }
  }
  return std::sqrt(errors / squares);
}

class FixedPoint : public testing::TestWithParam<InstructionSet> {
 protected:
  [[nodiscard]] Matrix product(const Matrix& left, const Matrix& right,
                               const Epilogue& epilogue = {}) const {
    FixedRows rows;
    FixedColumns columns;
    Matrix result;
    kernels_.round_rows(left, rows);
    kernels_.round_columns(right, columns);
    kernels_.multiply(rows, columns, epilogue, result);
    return result;
  }

  const LearningKernels& kernels_ = learning_kernels(GetParam());
  Random random_{1};
};

TEST_P(FixedPoint, AProductIsRightToAFewThousandths) {
  for (const auto [rows, inner, columns] :
       {std::array{1, 1, 1}, {37, 245, 57}, {16, 64, 160}, {5, 300, 65}}) {
    const Matrix left = random_matrix(rows, inner, random_, inner > 1 ? 0.6 : 0);
    const Matrix right = random_matrix(inner, columns, random_);
    const Matrix found = product(left, right);
    EXPECT_LT(relative_error(exact_of(found), times(exact_of(left), exact_of(right))), 0.004)
        << inner;
    EXPECT_GE(std::ranges::count(found.values(), 0.0F), std::ssize(found.values()) - rows * columns)
        << "the padding is zeros";
  }
}

TEST_P(FixedPoint, NoScaleOverflowsOrIsLost) {
  // Every term is as large as it can be, and has the same sign.
  Matrix left(3, FixedRows::most_columns);
  Matrix right(FixedRows::most_columns, 2);
  std::ranges::fill(left[0], 1e9F);
  std::ranges::fill(left[1], -1e-9F);
  for (int row = 0; row < right.rows(); ++row) right[row][0] = 3;
  const Matrix found = product(left, right);
  constexpr float sum = 3 * FixedRows::most_columns;
  EXPECT_NEAR(found[0][0] / 1e9F / sum, 1, 0.03);
  EXPECT_NEAR(found[1][0] / 1e-9F / sum, -1, 0.03);
  EXPECT_EQ(found[2][0], 0);
  EXPECT_EQ(found[0][1], 0);
}

TEST_P(FixedPoint, TheEpilogueScalesAddsRectifiesAndGates) {
  const Matrix left = random_matrix(20, 30, random_);
  const Matrix right = random_matrix(30, 70, random_);
  const Matrix addend = random_matrix(20, 70, random_);
  const Matrix gate = random_matrix(20, 70, random_, 0.5);
  Exact exact = times(exact_of(left), exact_of(right));
  for (int row = 0; row < 20; ++row) {
    for (int i = 0; i < 70; ++i)
      exact[row][i] =
          gate[row][i] == 0 ? 0 : std::max(0.0, -2 * exact[row][i] + 3 * addend[row][i]);
  }
  EXPECT_LT(relative_error(exact_of(product(left, right, {-2, &addend, 3, true, &gate})), exact),
            0.002);
}

TEST_P(FixedPoint, TransposesAnyShapeIntoUsedMemory) {
  Matrix to = random_matrix(200, 200, random_);
  for (const auto [rows, columns] : {std::array{1, 1}, {16, 4}, {35, 57}, {130, 63}}) {
    const Matrix from = random_matrix(rows, columns, random_);
    kernels_.transpose(from, to);
    EXPECT_EQ(exact_of(to), flipped(exact_of(from)));
    EXPECT_EQ(std::ranges::count(to.values(), 0.0F), std::ssize(to.values()) - rows * columns);
  }
}

TEST_P(FixedPoint, TheSoftmaxIsThatOfPlay) {
  for (const float spread : {1.0F, 10.0F, 200.0F}) {
    Matrix scores = random_matrix(1, action_count + 1, random_);
    for (float& score : scores[0]) score *= spread;
    ActionMask mask{1};
    for (std::uint8_t& allowed : mask) allowed |= random_.below(2);
    Policy::Chances exact;
    neural_kernels().softmax(scores[0].data(), mask, 1, exact);
    FloatBlock found;
    kernels_.softmax(scores[0].data(), mask, found);
    EXPECT_THAT(std::vector(found.values, found.values + action_count),
                testing::Pointwise(testing::FloatNear(1e-5F), exact));
  }
}

INSTANTIATE_TEST_SUITE_P(EachInstructionSet, FixedPoint,
                         testing::ValuesIn(supported_instruction_sets()),
                         [](const auto& test) { return std::string(name_of(test.param)); });

TEST(Orthogonaliser, BringsSingularValuesNearOneOnAnyNumberOfThreads) {
  constexpr int rank = 6;
  // Orthogonal rows, whose lengths are the singular values. They fall from 1 to a hundredth.
  Matrix wide(rank, 8);
  for (int row = 0; row < rank; ++row) {
    for (unsigned i = 0; i < 8; ++i)
      wide[row][i] = 1e-4F * std::pow(0.4F, static_cast<float>(row)) *
                     (std::popcount(row & i) % 2 == 0 ? 1.0F : -1.0F);
  }
  for (const int threads : {1, 3, 10}) {
    Team team({threads});
    Matrix result = wide;
    Orthogonaliser().orthogonalise(result, team);
    const Exact along = times(exact_of(result), flipped(exact_of(wide)));
    const Exact squares = times(exact_of(result), flipped(exact_of(result)));
    for (int row = 0; row < rank; ++row) {
      const double length = std::sqrt(squares[row][row]);
      EXPECT_THAT(length, AllOf(testing::Gt(0.65), testing::Lt(1.25))) << threads << " " << row;
      EXPECT_NEAR(along[row][row] / length / std::abs(wide[row][0]), std::sqrt(8), 0.03)
          << "it keeps its direction";
    }
  }
}

TEST(GradientDescent, TakesAdamsSteps) {
  const Layers start{{1, 1, Activation::none, {}, {1}, {0}}};
  GradientDescent adam({Descent::adam, start});
  Team team({1});
  for (const float slope : {3.0F, -1.0F}) {
    LayerMatrices gradient({{1, 1, Activation::none, {}, {slope}, {0}}});
    adam.descend(gradient, {.longest_gradient = 100, .learning_rate = 0.1}, team);
  }
  // The first step is the whole rate. The second is 0.17 / 0.19 over the root of 0.009991 /
  // 0.001999.
  EXPECT_NEAR(adam.weights().layers()[0].weights[0], 1 - 0.1 - 0.040022, 1e-5);
}

TEST(PpoLearner, ThreadsShareOutTheSameUpdate) {
  const Layers start = filled(perceptron({size_of(Observation::present), 32, action_count + 1}));
  const TrainingPlayer player = TrainingPlayer::rounded({"present-1", "moves", start}, true);
  const std::vector<Rounds> played = play_training_games(
      std::vector<TrainingGame>{{player, player, short_rounds(mirror(), 900), 1}});
  // One batch has every step, so Adam's momentum is a tenth of the whole gradient.
  const auto gradient_on = [&](int threads) {
    Team team({threads});
    PpoLearner learner({Descent::adam, start});
    EXPECT_GT(learner.update(played, {.clip = 0.2, .epochs = 1, .batch = 100'000}, team).steps,
              200);
    return exact_of(LayerMatrices(learner.state().momenta).weights(0));
  };
  EXPECT_LT(relative_error(gradient_on(3), gradient_on(1)), 0.01);
}

}  // namespace
}  // namespace icebreaker

#include "harness/jobs/learning/orthogonaliser.hpp"

#include <cmath>

#include "harness/jobs/learning/arithmetic/layer_matrices.hpp"

namespace icebreaker {
namespace {

// Muon's usual five rounds all have the last of these. The steeper ones are Jiacheng You's. With
// them and a tighter first scaling, four rounds lift small singular values about as far.
constexpr std::array<Orthogonaliser::Polynomial, 4> newton_schulz_rounds{
    {{4.0848F, -6.8946F, 2.9270F},
     {3.9505F, -6.3029F, 2.6377F},
     {3.7418F, -5.5913F, 2.3037F},
     {3.4445F, -4.7750F, 2.0315F}}};

// The same polynomial, of singular values that are first divided by a bound on the largest.
Orthogonaliser::Polynomial after_scaling(Orthogonaliser::Polynomial polynomial,
                                         const Matrix& gram) {
  const auto square = static_cast<float>(1 / (std::sqrt(sum_of_squares(gram)) + 1e-6));
  const float scale = std::sqrt(square);
  return {polynomial.linear * scale, polynomial.cubic * scale * square,
          polynomial.quintic * scale * square * square};
}

}  // namespace

void Orthogonaliser::orthogonalise(Matrix& matrix, Team& team) {
  if (matrix.rows() >= matrix.columns()) return orthogonalise_tall(matrix, team);
  learning_kernels().transpose(matrix, transposed_);
  orthogonalise_tall(transposed_, team);
  learning_kernels().transpose(transposed_, matrix);
}

void Orthogonaliser::orthogonalise_tall(Matrix& matrix, Team& team) {
  parts_.resize(team.threads());
  const auto values_of = [&](int thread) {
    const Portion share(matrix.rows(), team.number_of(thread), team.size());
    const std::size_t width = matrix.row_blocks() * FloatBlock::size;
    return matrix.values().subspan(share.first * width, share.size * width);
  };
  const auto scale = static_cast<float>(1 / (std::sqrt(sum_of_squares(matrix)) + 1e-12));
  team.run([&](int thread) {
    Matrix& rows = parts_[thread].rows;
    rows.reshape(Portion(matrix.rows(), team.number_of(thread), team.size()).size,
                 matrix.columns());
    std::ranges::transform(values_of(thread), rows.values().begin(),
                           [scale](float value) { return scale * value; });
  });
  for (std::size_t round = 0; round < newton_schulz_rounds.size(); ++round) {
    team.run([&](int thread) { parts_[thread].find_gram(); });
    team.add_up([&](int thread) { return parts_[thread].gram.values(); });
    const Matrix& gram = parts_.front().gram;
    const Polynomial polynomial =
        round == 0 ? after_scaling(newton_schulz_rounds[round], gram) : newton_schulz_rounds[round];
    team.run([&](int thread) { parts_[thread].iterate(gram, polynomial); });
  }
  // With zeros in the other ranks' rows, a sum gathers them all.
  if (team.size() > team.threads()) std::ranges::fill(matrix.values(), 0.0F);
  team.run([&](int thread) {
    std::ranges::copy(parts_[thread].rows.values(), values_of(thread).begin());
  });
  team.add_across_ranks(matrix.values());
}

void Orthogonaliser::Part::find_gram() {
  if (rows.rows() == 0) {  // There are more workers than rows.
    gram = Matrix(rows.columns(), rows.columns());
    return;
  }
  const LearningKernels& kernels = learning_kernels();
  kernels.transpose(rows, scratch);
  kernels.round_rows(scratch, left);
  kernels.round_columns(rows, right);
  multiply_adds += kernels.multiply(left, right, {}, gram);
}

// With X for the rows and G for the Gram matrix, X becomes linear X + (cubic X + quintic X G) G.
void Orthogonaliser::Part::iterate(const Matrix& whole_gram, Polynomial polynomial) {
  const auto [linear, cubic, quintic] = polynomial;
  const LearningKernels& kernels = learning_kernels();
  kernels.round_columns(whole_gram, right);
  kernels.round_rows(rows, left);
  multiply_adds += kernels.multiply(left, right, {quintic, &rows, cubic}, scratch);
  kernels.round_rows(scratch, left);
  multiply_adds += kernels.multiply(left, right, {1, &rows, linear}, rows);
}

std::int64_t Orthogonaliser::multiply_adds() const {
  std::int64_t total = 0;
  for (const Part& part : parts_) total += part.multiply_adds;
  return total;
}

}  // namespace icebreaker

#include "agents/blind/decoding/least_squares.hpp"

#include <utility>

namespace icebreaker {
namespace {

// These keep the matrix invertible when a column is silent, or is the same as another.
constexpr double ridge = 1e-5;
constexpr double least_column_energy = 1e-20;

}  // namespace

void LeastSquares::solve(const Columns& columns, const Signal& target) {
  columns_ = columns;
  invert_gram_matrix();
  weights_.fill(0);
  residual_ = target;
  // The second pass takes back the bias that the ridge leaves.
  for (int pass = 0; pass < 2; ++pass) {
    std::array<double, capacity> products{};
    for (std::size_t i = 0; i < columns.size(); ++i) products[i] = dot(*columns[i], residual_);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      double change = 0;
      for (std::size_t j = 0; j < columns.size(); ++j) change += inverse(i, j) * products[j];
      weights_[i] += change;
      const Signal& column = *columns[i];
      for (std::size_t n = 0; n < column.size(); ++n)
        residual_[n] -= static_cast<float>(change) * column[n];
    }
  }
  residual_energy_ = dot(residual_, residual_);
}

// By Gauss and Jordan, in place. A positive definite matrix needs no pivoting.
void LeastSquares::invert_gram_matrix() {
  const std::size_t size = columns_.size();
  inverse_.resize(size * size);
  const auto at = [&](std::size_t row, std::size_t column) -> double& {
    return inverse_[row * size + column];
  };
  for (std::size_t i = 0; i < size; ++i) {
    for (std::size_t j = 0; j <= i; ++j) at(i, j) = at(j, i) = dot(*columns_[i], *columns_[j]);
    at(i, i) = at(i, i) * (1 + ridge) + least_column_energy;
  }
  for (std::size_t pivot = 0; pivot < size; ++pivot) {
    const double scale = 1 / std::exchange(at(pivot, pivot), 1);
    for (std::size_t j = 0; j < size; ++j) at(pivot, j) *= scale;
    for (std::size_t i = 0; i < size; ++i) {
      if (i == pivot) continue;
      const double factor = std::exchange(at(i, pivot), 0);
      for (std::size_t j = 0; j < size; ++j) at(i, j) -= factor * at(pivot, j);
    }
  }
}

double LeastSquares::own_energy(const Signal& signal, double energy) const {
  std::array<double, capacity> products{};
  for (std::size_t i = 0; i < columns_.size(); ++i) products[i] = dot(*columns_[i], signal);
  double shared = 0;
  for (std::size_t i = 0; i < columns_.size(); ++i) {
    for (std::size_t j = 0; j < columns_.size(); ++j)
      shared += products[i] * inverse(i, j) * products[j];
  }
  return std::max(energy - shared, ridge * energy) + least_column_energy;
}

}  // namespace icebreaker

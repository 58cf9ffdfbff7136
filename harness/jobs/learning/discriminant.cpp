#include "harness/jobs/learning/discriminant.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <numeric>

namespace icebreaker {

Discriminant::Discriminant(const std::vector<std::vector<Point>>& classes) {
  using Eigen::MatrixXd;
  const auto size = std::ssize(classes.front().front());
  const auto count = std::ssize(classes);
  MatrixXd means(size, count);
  MatrixXd within = MatrixXd::Zero(size, size);
  for (Eigen::Index each = 0; each < count; ++each) {
    MatrixXd points(size, classes[each].size());
    for (Eigen::Index i = 0; i < points.cols(); ++i)
      std::ranges::copy(classes[each][i], points.col(i).data());
    means.col(each) = points.rowwise().mean();
    points.colwise() -= means.col(each);
    within += points * points.transpose() / static_cast<double>(points.cols() * count);
  }
  // Shrinking keeps it invertible when there are few points. It is by each feature's own variance,
  // so that a noisy feature does not drown a quiet one.
  constexpr double shrinkage = 0.01;
  within.diagonal().array() += shrinkage * within.diagonal().array() + 1e-12;
  const MatrixXd spread = means.colwise() - means.rowwise().mean();
  const Eigen::GeneralizedSelfAdjointEigenSolver<MatrixXd> solver(spread * spread.transpose(),
                                                                  within);
  for (Eigen::Index i = size; i-- > 0;) {
    const double* direction = solver.eigenvectors().col(i).data();
    directions_.emplace_back(direction, direction + size);
  }
  for (Eigen::Index each = 0; each < count; ++each)
    centres_.push_back(coordinates({means.col(each).data(), means.col(each).data() + size}));
}

Discriminant::Point Discriminant::coordinates(const Point& point) const {
  Point result(directions_.size());
  std::ranges::transform(directions_, result.begin(), [&](const Point& direction) {
    return std::inner_product(point.begin(), point.end(), direction.begin(), 0.0);
  });
  return result;
}

int Discriminant::classify(const Point& point) const {
  const Point at = coordinates(point);
  const auto distance = [&](const Point& centre) {
    return std::inner_product(at.begin(), at.end(), centre.begin(), 0.0, std::plus(),
                              [](double a, double b) { return (a - b) * (a - b); });
  };
  return static_cast<int>(std::ranges::min_element(centres_, {}, distance) - centres_.begin());
}

std::array<double, 2> Discriminant::project(const Point& point) const {
  const Point at = coordinates(point);
  return {at[0], at[1]};
}

}  // namespace icebreaker

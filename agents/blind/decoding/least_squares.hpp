// The weights by which a few signals come closest to another.
#pragma once

#include <boost/container/static_vector.hpp>

#include "agents/blind/decoding/signal.hpp"

namespace icebreaker {

class LeastSquares {
 public:
  static constexpr int capacity = 40;
  using Columns = boost::container::static_vector<const Signal*, capacity>;

  // The columns' signals must outlive the next call.
  void solve(const Columns& columns, const Signal& target);

  [[nodiscard]] double weight(int column) const { return weights_[column]; }
  // The energy of the part of a column that the others cannot stand in for.
  [[nodiscard]] double own_energy(int column) const { return 1 / inverse(column, column); }
  // The same for a signal that is not among them.
  [[nodiscard]] double own_energy(const Signal& signal, double energy) const;

  [[nodiscard]] const Signal& residual() const { return residual_; }
  [[nodiscard]] double residual_energy() const { return residual_energy_; }

 private:
  [[nodiscard]] double inverse(std::size_t row, std::size_t column) const {
    return inverse_[row * columns_.size() + column];
  }
  void invert_gram_matrix();

  Columns columns_;
  boost::container::static_vector<double, std::size_t{capacity} * capacity> inverse_;
  std::array<double, capacity> weights_{};
  Signal residual_{};
  double residual_energy_ = 0;
};

}  // namespace icebreaker

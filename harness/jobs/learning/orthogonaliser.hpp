// Muon's Newton-Schulz iteration, which brings each of a matrix's singular values near 1.
//
// Each worker takes some of the rows. All that they must share on a round is the Gram matrix.
#pragma once

#include "harness/jobs/learning/arithmetic/fixed_point.hpp"
#include "harness/jobs/learning/team.hpp"

namespace icebreaker {

class Orthogonaliser {
 public:
  // A round takes each singular value s to linear s + cubic s^3 + quintic s^5.
  struct Polynomial {
    float linear, cubic, quintic;
  };

  // Every rank must give the same matrix, and gets the same back.
  void orthogonalise(Matrix& matrix, Team& team);
  [[nodiscard]] std::int64_t multiply_adds() const;

 private:
  struct alignas(128) Part {
    void find_gram();
    void iterate(const Matrix& whole_gram, Polynomial polynomial);

    Matrix rows;
    Matrix gram;  // Of those rows alone.
    Matrix scratch;
    FixedRows left;
    FixedColumns right;
    std::int64_t multiply_adds = 0;
  };

  void orthogonalise_tall(Matrix& matrix, Team& team);

  std::vector<Part> parts_;  // By thread.
  Matrix transposed_;
};

}  // namespace icebreaker

// Fisher's linear discriminant: a probe with too few moving parts to do the embedding's work.
#pragma once

#include <array>
#include <vector>

namespace icebreaker {

class Discriminant {
 public:
  using Point = std::vector<double>;

  // For each of two or more classes, its points.
  explicit Discriminant(const std::vector<std::vector<Point>>& classes);

  [[nodiscard]] int classify(const Point& point) const;
  // Along the two directions that part the classes best.
  [[nodiscard]] std::array<double, 2> project(const Point& point) const;

 private:
  [[nodiscard]] Point coordinates(const Point& point) const;

  std::vector<Point> directions_;  // Best first, and scaled to unit spread within a class.
  std::vector<Point> centres_;     // In those coordinates.
};

}  // namespace icebreaker

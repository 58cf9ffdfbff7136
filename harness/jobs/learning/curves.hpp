// Measurements over a long run, averaged into points for line charts.
#pragma once

#include <map>

#include "harness/runs/report/figures.hpp"

namespace icebreaker {

class Curves {
 public:
  Curves() = default;
  // From json().
  explicit Curves(const Json& json);

  void add(std::string_view chart, const std::string& line, double value);
  // Each line that has new values gets their mean as a point.
  void close_point(double x);

  [[nodiscard]] double last_x() const { return last_x_; }
  // Such as "random 98, sample-mcts 71".
  [[nodiscard]] std::string latest(std::string_view chart) const;
  [[nodiscard]] std::vector<Figure> figures(const std::string& x_label) const;
  [[nodiscard]] Json json() const;

 private:
  struct Line {
    std::vector<Figure::Point> points;
    double sum = 0;
    int count = 0;
  };

  std::map<std::string, std::map<std::string, Line>, std::greater<>> charts_;
  double last_x_ = 0;
};

}  // namespace icebreaker

#include "harness/jobs/learning/curves.hpp"

#include <fmt/core.h>

namespace icebreaker {

Curves::Curves(const Json& json) : last_x_(json.at("x")) {
  for (const Json& line : json.at("lines"))
    charts_[line.at(0)][line.at(1)] = {line.at(2), line.at(3), line.at(4)};
}

Json Curves::json() const {
  Json lines = Json::array();
  for (const auto& [title, chart] : charts_) {
    for (const auto& [name, line] : chart)
      lines.push_back({title, name, line.points, line.sum, line.count});
  }
  return {{"x", last_x_}, {"lines", std::move(lines)}};
}

void Curves::add(std::string_view chart, const std::string& line, double value) {
  Line& found = charts_[std::string(chart)][line];
  found.sum += value;
  ++found.count;
}

void Curves::close_point(double x) {
  last_x_ = x;
  for (auto& [title, chart] : charts_) {
    for (auto& [name, line] : chart) {
      if (line.count > 0) line.points.push_back({x, line.sum / line.count});
      line.sum = line.count = 0;
    }
  }
}

std::string Curves::latest(std::string_view chart) const {
  std::string text;
  const auto found = charts_.find(chart);
  if (found == charts_.end()) return text;
  for (const auto& [name, line] : found->second) {
    const double value = line.points.empty() ? line.sum / line.count : line.points.back()[1];
    text +=
        fmt::format("{}{} {:.0f}", text.empty() ? "" : ", ", name.substr(0, name.find(':')), value);
  }
  return text;
}

std::vector<Figure> Curves::figures(const std::string& x_label) const {
  std::vector<Figure> figures;
  for (const auto& [title, chart] : charts_) {
    Figure& figure = figures.emplace_back(Figure{title, Figure::Kind::lines, x_label});
    for (const auto& [name, line] : chart) figure.series.push_back({name, line.points});
  }
  return figures;
}

}  // namespace icebreaker

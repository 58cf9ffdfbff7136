// A page of charts and tables, for training, tuning and research.
#pragma once

#include "agents/formats/json_file.hpp"
#include "harness/base/tables/table.hpp"
#include "harness/runs/report/headline.hpp"

namespace icebreaker {

struct Figure {
  enum class Kind : std::uint8_t { lines, dots, steps };
  using Point = std::array<double, 2>;
  struct Series {
    std::string name;
    std::vector<Point> points;
  };

  std::string title;
  Kind kind = Kind::lines;
  std::string x_label;
  std::vector<Series> series;
  std::string note;
};

struct FiguresPage {
  std::string title;
  std::string command;
  std::vector<Table> tables;  // The first goes above the figures, and the others below.
  std::vector<Figure> figures;
  Headline headline;
};

std::string figures_page(const FiguresPage& contents);

}  // namespace icebreaker

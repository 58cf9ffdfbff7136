#include "harness/base/tables/table.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace icebreaker {
namespace {

std::size_t width_of(const std::string& cell) {
  return std::ranges::count_if(cell, [](unsigned char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

std::string table_text(const Table& table) {
  std::vector<std::vector<std::string>> lines{table.header};
  lines.insert(lines.end(), table.rows.begin(), table.rows.end());
  std::vector<std::size_t> widths(table.header.size());
  for (auto& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      std::ranges::replace_if(
          line[column], [](unsigned char c) { return c < ' '; }, '?');
      widths[column] = std::max(widths[column], width_of(line[column]));
    }
  }
  std::string text = table.title + "\n";
  for (const auto& line : lines) {
    for (std::size_t column = 0; column < line.size(); ++column) {
      text += fmt::format("  {:<{}}", line[column], column + 1 == line.size() ? 1 : widths[column]);
    }
    text += "\n";
  }
  return table.note.empty() ? text : text + table.note + "\n";
}

}  // namespace icebreaker

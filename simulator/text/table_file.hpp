// Rows and cells of a text table, as spreadsheets and people save one.
#pragma once

#include <string_view>
#include <vector>

#include "simulator/text/named_text.hpp"

namespace icebreaker {

struct TableRow {
  int line = 0;
  std::vector<std::string> cells;  // Trimmed and unquoted.
};

// Splits at any of `separators`. Rows with nothing in them, and # comments, are left out.
std::vector<TableRow> split_table(const NamedText& file, std::string_view separators);

}  // namespace icebreaker

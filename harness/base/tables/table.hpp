// Results as tables, for the terminal and for the report alike.
#pragma once

#include <string>
#include <vector>

namespace icebreaker {

struct Table {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
  std::string note;
};

std::string table_text(const Table& table);

}  // namespace icebreaker

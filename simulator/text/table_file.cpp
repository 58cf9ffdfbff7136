#include "simulator/text/table_file.hpp"

#include <algorithm>
#include <boost/tokenizer.hpp>

#include "simulator/error.hpp"

namespace icebreaker {

std::vector<TableRow> split_table(const NamedText& file, std::string_view separators) {
  require_text(file);
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::string_view rest = file.text;
  if (rest.starts_with(byte_order_mark)) rest.remove_prefix(byte_order_mark.size());

  using Cells = boost::escaped_list_separator<char>;
  const Cells cells("", std::string(separators), "\"");
  std::vector<TableRow> rows;
  for (int line = 1; !rest.empty(); ++line) {
    const std::string text(rest.substr(0, rest.find_first_of("\r\n")));
    rest.remove_prefix(text.size());
    rest.remove_prefix(rest.starts_with("\r\n") ? 2 : std::min<std::size_t>(rest.size(), 1));
    TableRow row{line, {}};
    for (const std::string& cell : boost::tokenizer<Cells>(text, cells)) {
      row.cells.emplace_back(trimmed(cell));
    }
    const bool blank = std::ranges::all_of(row.cells, &std::string::empty);
    if (!blank && !row.cells.front().starts_with('#')) rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace icebreaker

#include "simulator/character_file.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <optional>
#include <utility>

#include "simulator/error.hpp"
#include "simulator/motion_columns.hpp"

namespace icebreaker {
namespace {

constexpr std::string_view name_column = "motionName";

// Names are compared by their letters and digits alone.
std::string plain(std::string_view name) {
  std::string letters;
  for (const unsigned char c : name) {
    if (std::isalnum(c) != 0) letters += static_cast<char>(std::tolower(c));
  }
  // The official GARNET has this spelling.
  return letters == "attackhitdamege" ? "attackhitdamage" : letters;
}

struct Cell {
  std::string_view text;
  const NamedText& file;
  int line;
  std::string_view column;

  [[noreturn]] void reject(std::string_view expected) const {
    throw InputError(file.name, ", line ", line, ", ", column, ": found ",
                     text.empty() ? "nothing" : in_quotes(text), ". Write ", expected, ".");
  }

  [[nodiscard]] int number(int low, int high) const {
    const std::string_view digits = text.starts_with('+') ? text.substr(1) : text;
    const std::optional<double> value = as_number(digits);
    // 1.000 is one to some spreadsheets and a thousand to others.
    const bool grouped = digits.size() > 4 && digits[digits.size() - 4] == '.';
    if (!value || *value != std::floor(*value) || grouped || *value < low || *value > high) {
      reject(concat("a whole number from ", low, " to ", high, ", in digits alone"));
    }
    return static_cast<int>(*value);
  }

  void read(int& value) const { value = number(-max_character_value, max_character_value); }
  void read(AttackType& type) const { type = static_cast<AttackType>(number(0, 4)); }
  void read(bool& value) const {
    value = same_ignoring_case(text, "TRUE");
    if (!value && !same_ignoring_case(text, "FALSE")) reject("TRUE or FALSE");
  }
  void read(Stance& stance) const {
    const auto* found = std::ranges::find_if(
        stance_names, [&](std::string_view name) { return same_ignoring_case(name, text); });
    if (found == stance_names.end()) reject("STAND, CROUCH, AIR or DOWN");
    stance = static_cast<Stance>(found - stance_names.begin());
  }
};

Cell cell_at(const NamedText& file, const TableRow& row, std::size_t position,
             std::string_view column) {
  return {position < row.cells.size() ? std::string_view(row.cells[position]) : "", file, row.line,
          column};
}

// A file of a megabyte may be wrong in every cell.
constexpr std::size_t most_mistakes = 100;

template <class Read>
void noting_mistakes(ParsedCharacter& parsed, Read read) {
  if (parsed.mistakes.size() >= most_mistakes) return;
  try {
    read();
  } catch (const InputError& error) {
    parsed.mistakes.emplace_back(error.what());
  }
}

// A blank cell keeps its place, and a run of spaces is one separator.
std::vector<std::string> sprite_cells(const TableRow& row) {
  std::vector<std::string> cells;
  for (std::string_view rest : row.cells) {
    do {
      rest.remove_prefix(cells.emplace_back(rest.substr(0, rest.find(' '))).size());
      rest = trimmed(rest);
    } while (!rest.empty());
  }
  while (cells.back().empty()) cells.pop_back();
  return cells;
}

void parse_sprite(const NamedText& file, ParsedCharacter& parsed) {
  std::vector<TableRow> rows = split_table(file, ",;\t|");
  for (TableRow& row : rows) row.cells = sprite_cells(row);
  const auto margin_of = [](const TableRow& row) {
    return std::ranges::find_if_not(row.cells, &std::string::empty) - row.cells.begin();
  };
  const auto is_title = [&](const TableRow& row) {
    return row.cells[margin_of(row)].find_first_of("+-0123456789") != 0;
  };
  rows.erase(rows.begin(), std::ranges::find_if_not(rows, is_title));
  if (rows.size() < 2) {
    throw InputError(file.name,
                     " needs two lines: 'width,height', then 'pivot,0,P1 offset,P2 offset'.");
  }
  const auto margin = std::min(margin_of(rows[0]), margin_of(rows[1]));
  const auto cell = [&](int row, int position, std::string_view name) {
    return cell_at(file, rows[row], margin + position, name);
  };
  const auto read = [&](const Cell& from, int& value) {
    noting_mistakes(parsed, [&] { from.read(value); });
  };
  Sprite& sprite = parsed.character.sprite;
  read(cell(0, 0, "width"), sprite.width);
  read(cell(0, 1, "height"), sprite.height);
  read(cell(1, 0, "pivot"), sprite.pivot);
  // A blank offset is 0, as in older files. But three bare numbers may lack any one of the four.
  const PerSide<Cell> offsets{cell(1, 2, "P1 offset"), cell(1, 3, "P2 offset")};
  const bool ambiguous = !cell(1, 1, "").text.empty() && !offsets.p1.text.empty();
  for (const Side side : both_sides) {
    if (ambiguous || !offsets[side].text.empty()) read(offsets[side], sprite.start_offset[side]);
  }
}

bool is_header(const TableRow& row) {
  return row.cells.size() > 1 &&
         std::ranges::find(row.cells, plain(name_column), plain) != row.cells.end();
}

// The header and the rows below it, split at whichever separator the header uses.
std::vector<TableRow> motion_table(const NamedText& file) {
  for (const std::string_view separator : {",", ";", "\t", "|"}) {
    std::vector<TableRow> rows = split_table(file, separator);
    rows.erase(rows.begin(), std::ranges::find_if(rows, is_header));
    if (!rows.empty()) return rows;
  }
  throw InputError(file.name,
                   " has no header row. It needs one that begins 'motionName,frameNumber'.");
}

// Where each column is, motionName first.
std::vector<std::size_t> find_columns(const NamedText& file, const TableRow& header,
                                      std::vector<std::string>& notes) {
  std::vector<std::string> names(header.cells.size());
  std::ranges::transform(header.cells, names.begin(), plain);
  std::vector<std::size_t> positions;
  const auto find = [&](std::string_view column, const auto& /*field*/) {
    const auto count = std::ranges::count(names, plain(column));
    if (count != 1) {
      throw InputError(file.name, ", line ", header.line, ": the header has ", count,
                       " columns named ", column, ". It needs exactly one.");
    }
    const auto found = std::ranges::find(names, plain(column));
    positions.push_back(found - names.begin());
    found->clear();
  };
  find(name_column, 0);
  const Motion any;
  for_each_column(any, find);

  std::string extra;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (!names[i].empty() && names[i] != "image")
      extra += (extra.empty() ? "" : ", ") + in_quotes(header.cells[i]);
  }
  if (!extra.empty())
    notes.push_back(concat(file.name, ": extra columns are ignored: ", extra, "."));
  if (!std::ranges::is_sorted(positions) || positions.back() + 1 != positions.size()) {
    notes.push_back(file.name +
                    ": columns were read by name. The official game reads them by position, and "
                    "would misread this file.");
  }
  return positions;
}

Action action_named(const Cell& cell) {
  const auto* found = std::ranges::find(action_names, plain(cell.text), plain);
  if (found != action_names.end()) return static_cast<Action>(found - action_names.begin());
  const std::vector<std::string> known(action_names.begin(), action_names.end());
  throw InputError(cell.file.name, ", line ", cell.line, ", ", name_column, ": ",
                   in_quotes(cell.text), " is no action. ", suggest(cell.text, known));
}

void parse_motions(const NamedText& file, ParsedCharacter& parsed) {
  const std::vector<TableRow> rows = motion_table(file);
  const TableRow& header = rows.front();
  const std::vector<std::size_t> positions = find_columns(file, header, parsed.notes);
  const std::size_t image_position =
      std::ranges::find(header.cells, "image", plain) - header.cells.begin();
  std::array<int, action_count> lines{};
  const auto read_row = [&](const TableRow& row) {
    const Action action = action_named(cell_at(file, row, positions[0], name_column));
    if (const int earlier = std::exchange(lines[index_of(action)], row.line); earlier != 0) {
      throw InputError(file.name, ", line ", row.line, ": ", name_of(action), " is also on line ",
                       earlier, ". Remove one.");
    }
    const auto surplus =
        std::span(row.cells).subspan(std::min(header.cells.size(), row.cells.size()));
    if (!std::ranges::all_of(surplus, &std::string::empty)) {
      throw InputError(file.name, ", line ", row.line, ": ", name_of(action), " has ",
                       row.cells.size(), " cells but the header has ", header.cells.size(),
                       ". Remove the stray cell or separator.");
    }
    parsed.images[index_of(action)] = cell_at(file, row, image_position, "Image").text;
    std::size_t next = 1;
    for_each_column(parsed.character[action], [&](std::string_view column, auto& field) {
      const std::string place = concat(name_of(action), ", column ", column);
      noting_mistakes(parsed, [&] { cell_at(file, row, positions[next++], place).read(field); });
    });
  };
  for (const TableRow& row : std::span(rows).subspan(1)) {
    if (!is_header(row)) noting_mistakes(parsed, [&] { read_row(row); });
  }
  std::string missing;
  for (const Action action : all_actions) {
    if (lines[index_of(action)] == 0)
      missing += concat(missing.empty() ? "" : ", ", name_of(action));
  }
  if (!missing.empty())
    throw InputError(file.name, " has no row for ", missing,
                     ". It needs one for each of the 56 actions.");
  if (!std::ranges::is_sorted(lines)) {
    parsed.notes.push_back(file.name +
                           ": rows were read by name. The official game reads them by position, "
                           "and would misread this file.");
  }
}

std::string cell_text(int value) { return to_text(value); }
std::string cell_text(bool value) { return value ? "TRUE" : "FALSE"; }
std::string cell_text(AttackType type) { return to_text(static_cast<int>(type)); }
std::string cell_text(Stance stance) { return to_text(stance_names[static_cast<int>(stance)]); }

}  // namespace

ParsedCharacter inspect_character(std::string name, const NamedText& settings,
                                  const NamedText& motions) {
  ParsedCharacter parsed;
  parsed.character.name = std::move(name);
  noting_mistakes(parsed, [&] { parse_sprite(settings, parsed); });
  noting_mistakes(parsed, [&] { parse_motions(motions, parsed); });
  if (parsed.mistakes.size() >= most_mistakes)
    parsed.mistakes.push_back(concat("There may be more than these ", most_mistakes, "."));
  return parsed;
}

ParsedCharacter parse_character(std::string name, const NamedText& settings,
                                const NamedText& motions) {
  ParsedCharacter parsed = inspect_character(std::move(name), settings, motions);
  if (parsed.mistakes.empty()) return parsed;
  throw InputError(
      parsed.mistakes.front(),
      parsed.mistakes.size() > 1 ? " 'icebreaker character check' lists the other mistakes." : "");
}

std::string settings_text(const Character& character) {
  const Sprite& sprite = character.sprite;
  return concat(sprite.width, ",", sprite.height, "\n", sprite.pivot, ",0,", sprite.start_offset.p1,
                ",", sprite.start_offset.p2, "\n");
}

std::string motions_text(const Character& character) {
  std::string text(name_column);
  for_each_column(character.motions[0],
                  [&](std::string_view column, auto) { text += concat(",", column); });
  text += ",Image\n";
  for (const Action action : all_actions) {
    text += name_of(action);
    for_each_column(character[action],
                    [&](std::string_view, auto field) { text += "," + cell_text(field); });
    text += concat(",", name_of(action), "\n");
  }
  return text;
}

}  // namespace icebreaker

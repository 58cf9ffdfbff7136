#include "harness/jobs/characters/warnings.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/split.hpp>
#include <charconv>

#include "agents/prediction/reach.hpp"
#include "simulator/character_file.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

using Cells = std::vector<std::string>;

// As Java's readLine and split(",") give them.
std::vector<Cells> plain_lines(std::string text) {
  boost::replace_all(text, "\r\n", "\n");
  Cells lines;
  boost::split(lines, text, [](char c) { return c == '\n' || c == '\r'; });
  if (lines.back().empty()) lines.pop_back();
  std::vector<Cells> table(lines.size());
  for (std::size_t i = 0; i < lines.size(); ++i)
    boost::split(table[i], lines[i], [](char c) { return c == ','; });
  return table;
}

std::optional<int> java_integer(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  int value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

bool reads_as(std::string_view found, std::string_view meant) {
  if (meant == "TRUE" || meant == "FALSE")
    return same_ignoring_case(found, "TRUE") == (meant == "TRUE");
  return java_integer(meant) ? java_integer(found) == java_integer(meant) : found == meant;
}

std::string_view cause_of(std::string_view found, std::string_view meant) {
  if (found.starts_with("\xef\xbb\xbf")) return "It does not skip a byte-order mark.";
  if (found.find_first_of(";\t|") != std::string_view::npos) return "It splits at commas alone.";
  if (found.starts_with('"')) return "It does not remove quotes.";
  if (trimmed(found) != found) return "It does not remove spaces.";
  if (same_ignoring_case(found, meant)) return "It needs capitals.";
  if (found.starts_with(concat(meant, "."))) return "It needs digits alone.";
  return "It reads rows and columns by position, and skips no title, comment or empty row.";
}

std::optional<std::string> misreading(const NamedText& file, const std::vector<Cells>& lines,
                                      std::size_t line, std::size_t position,
                                      std::string_view column, std::string_view meant) {
  const bool there = line < lines.size() && position < lines[line].size();
  const std::string_view found = there ? std::string_view(lines[line][position]) : "";
  if (there && reads_as(found, meant)) return std::nullopt;
  return concat(file.name, ", line ", line + 1, ", ", column, ": the official game finds ",
                found.empty() ? "nothing" : in_quotes(found), " where we read ", in_quotes(meant),
                ". ", cause_of(found, meant));
}

std::optional<std::string> settings_misreading(const Character& character, const NamedText& file) {
  struct Place {
    std::size_t line, position;
    const char* name;
  };
  const std::vector<Cells> lines = plain_lines(file.text);
  const std::vector<Cells> clean = plain_lines(settings_text(character));
  for (const auto [line, position, name] :
       {Place{0, 0, "width"}, Place{0, 1, "height"}, Place{1, 0, "pivot"}, Place{1, 2, "P1 offset"},
        Place{1, 3, "P2 offset"}}) {
    if (auto found = misreading(file, lines, line, position, name, clean[line][position]))
      return found;
  }
  return std::nullopt;
}

std::optional<std::string> motions_misreading(const Character& character, const NamedText& file) {
  const std::vector<Cells> lines = plain_lines(file.text);
  const std::vector<Cells> clean = plain_lines(motions_text(character));
  const Cells& header = clean.front();
  for (std::size_t line = 1; line < clean.size(); ++line) {
    // The last column, Image, is not read.
    for (std::size_t at = 0; at + 1 < header.size(); ++at) {
      if (auto found = misreading(file, lines, line, at, "column " + header[at], clean[line][at]))
        return found;
    }
  }
  if (lines.size() == clean.size()) return std::nullopt;
  return concat(file.name, ", line ", clean.size() + 1,
                ": the official game takes this for a 57th action, even if it is empty.");
}

}  // namespace

std::vector<std::string> official_misreadings(const Character& character, const NamedText& settings,
                                              const NamedText& motions) {
  std::vector<std::string> warnings;
  for (const auto& found :
       {settings_misreading(character, settings), motions_misreading(character, motions)}) {
    if (found) warnings.push_back(*found);
  }
  return warnings;
}

std::vector<std::string> doubtful_rows(const Character& character, const std::string& file_name) {
  std::vector<std::string> warnings;
  for (const Action action : all_actions) {
    const Motion& motion = character[action];
    const AttackData& attack = motion.attack;
    const auto warn_if = [&](bool doubtful, const char* column, const char* effect) {
      if (doubtful)
        warnings.push_back(
            concat(file_name, ", ", name_of(action), ", column ", column, ": ", effect));
    };
    warn_if(motion.frames < 1, "frameNumber", "it is below 1, so the action ends at once.");
    warn_if(motion.body.left > motion.body.right, "hitAreaLeft", "it is right of hitAreaRight.");
    warn_if(motion.body.top > motion.body.bottom, "hitAreaUp", "it is below hitAreaDown.");
    if (attack.type == AttackType::none) continue;
    warn_if(attack.start_up < 1 || attack.start_up >= motion.frames, "attack.StartUp",
            "it is not from 1 to frameNumber - 1, so the attack never comes out.");
    warn_if(attack.box.left > attack.box.right, "attack.hitAreaLeft",
            "it is right of attack.hitAreaRight.");
    warn_if(attack.box.top > attack.box.bottom, "attack.hitAreaUp",
            "it is below attack.hitAreaDown.");
    warn_if(motion.cost() > max_energy, "attack.StartAddEnergy",
            "it costs more than the 300 that a fighter can hold.");
  }
  return warnings;
}

}  // namespace icebreaker

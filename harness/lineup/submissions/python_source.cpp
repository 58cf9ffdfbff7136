#include "harness/lineup/submissions/python_source.hpp"

#include <algorithm>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t largest_script = 8 << 20;

std::vector<std::string> names_in(std::string_view code) {
  std::vector<std::string> names;
  boost::split(names, code,
               [](unsigned char c) { return c < 128 && c != '_' && std::isalnum(c) == 0; });
  std::erase(names, "");
  return names;
}

// What stands in the first brackets of a definition, which may run over several lines.
std::string_view bracketed(std::string_view definition) {
  constexpr std::size_t longest = 2000;
  definition = definition.substr(0, longest);
  const std::size_t opening = definition.find_first_of("(:");
  if (opening == definition.npos || definition[opening] == ':') return {};
  return definition.substr(opening + 1, definition.find(')') - opening - 1);
}

bool needs_two_arguments(std::string_view parameters) {
  std::vector<std::string> each;
  boost::split(each, parameters, boost::is_any_of(","));
  return std::ranges::count_if(each, [](const std::string& parameter) {
           return !trimmed(parameter).empty() && parameter.find_first_of("=*]") == parameter.npos;
         }) == 2;
}

}  // namespace

PythonSource::PythonSource(const fs::path& file) {
  try {
    if (fs::is_regular_file(file)) text = read_file(file, largest_script).text;
  } catch (const InputError&) {
    return;  // Its trial will say what is wrong.
  }
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
    std::vector<std::string> words = names_in(line.substr(0, line.find('#')));
    if (words.size() >= 2 && (words[0] == "import" || words[0] == "from"))
      imported.insert(words.begin(), words.end());
    if (words.size() >= 2 && (words[0] == "class" || words[0] == "def")) {
      const bool is_outermost = line.front() != ' ' && line.front() != '\t';
      if (is_outermost && words[0] == "class") {
        const std::vector<std::string> bases = names_in(bracketed(rest));
        classes[words[1]] = {bases.begin(), bases.end()};
      } else if (is_outermost && !words[1].starts_with('_')) {
        has_act = has_act || words[1] == "act";
        has_function_of_two = has_function_of_two || needs_two_arguments(bracketed(rest));
      }
      words.erase(words.begin() + 1);
    }
    has_act = has_act || line.starts_with("act =") || line.starts_with("act=");
    names.insert(words.begin(), words.end());
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
}

bool PythonSource::mentions(const fs::path& entry) const {
  const std::string name = entry.filename();
  constexpr std::string_view bounds = "\"'/\\";
  for (std::size_t at = text.find(name, 1); at != text.npos; at = text.find(name, at + 1)) {
    if (bounds.find(text[at - 1]) != bounds.npos &&
        bounds.find(text[at + name.size()]) != bounds.npos)
      return true;
  }
  return false;
}

}  // namespace icebreaker

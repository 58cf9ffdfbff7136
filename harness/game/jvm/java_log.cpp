#include "harness/game/jvm/java_log.hpp"

#include <algorithm>

#include "agents/formats/json_file.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t longest_detail = 300;

bool mentions_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts,
                             [&](std::string_view part) { return text.find(part) != text.npos; });
}

// The packages of the game's API, from version 1 to 7.
bool mentions_the_game(std::string error) {
  std::ranges::replace(error, '/', '.');
  return mentions_any(error, {"aiinterface.", "struct.", "structs.", "enumerate.", "gameInterface.",
                              "commandcenter.", "simulator.", "fighting.", "setting.", "manager."});
}

// As printing a Throwable gives it: a dotted class name, and perhaps a colon and a message.
bool names_a_throwable(std::string_view line) {
  for (const std::string_view ending : {"Exception", "Error"}) {
    for (std::size_t at = line.find(ending); at != line.npos; at = line.find(ending, at + 1)) {
      const std::string_view before = line.substr(0, at);
      const std::string_view after = line.substr(at + ending.size());
      const bool dotted = before.find('.', before.rfind(' ') + 1) != line.npos;
      if (dotted && (after.empty() || after.starts_with(':'))) return true;
    }
  }
  return false;
}

}  // namespace

std::string explain_java_error(std::string_view error, std::string_view name) {
  const std::string thrown(error.substr(0, error.find(" at ")));
  if (mentions_any(thrown, {"UnsupportedClassVersionError"})) {
    return concat("was built for a newer Java than this one. Point JAVA_HOME at a newer JDK (",
                  thrown, ")");
  }
  const bool lacks_class = mentions_any(thrown, {"ClassNotFoundException", "NoClassDefFoundError"});
  if (lacks_class && (thrown.ends_with(concat(": ", name)) || mentions_any(thrown, {"wrong name"})))
    return concat("has no class ", name,
                  ". A jar must be named after its class, which is in no package");
  const bool mislinked =
      mentions_any(thrown, {"NoSuchMethodError", "NoSuchFieldError", "AbstractMethodError",
                            "IncompatibleClassChangeError"});
  if ((lacks_class || mislinked) && mentions_the_game(thrown))
    return concat("was built for another version of FightingICE (", thrown, ")");
  return lacks_class ? "lacks a class or library, which belongs under the game's lib/: " + thrown
                     : concat("threw ", error);
}

std::vector<Warning> warnings_in(std::istream& log, const std::string& name, Side side,
                                 bool shared) {
  std::vector<Warning> warnings;
  const auto warn_once = [&](const char* deed, std::string_view detail) {
    if (std::ranges::find(warnings, deed, &Warning::deed) == warnings.end())
      warnings.push_back({side, deed, std::string(trimmed(detail.substr(0, longest_detail)))});
  };
  constexpr const char* printed = "printed an exception";
  std::string heading;  // Of the stack trace, if one follows.
  for (std::string line; std::getline(log, line);) {
    if (line.starts_with("\tat ")) {
      if (!shared || line.starts_with(concat("\tat ", name, "."))) warn_once(printed, heading);
      continue;
    }
    heading = line;
    if (line.starts_with(name + ": failed in ")) {
      warn_once("gave up", line.substr(name.size() + 2));
    } else if (!shared && names_a_throwable(line)) {
      warn_once(printed, line);
    }
  }
  return warnings;
}

std::optional<std::string> rest_of_line(std::string_view log, const std::string& opening) {
  const std::size_t found = log.find(opening);
  if (found == std::string_view::npos) return std::nullopt;
  log.remove_prefix(found + opening.size());
  return std::string(log.substr(0, log.find('\n')));
}

std::optional<BridgeTiming> bridge_timing(std::string_view log, const std::string& name) {
  const std::optional<std::string> line = rest_of_line(log, name + ": timing ");
  if (!line) return std::nullopt;
  const Json json = parse_json({"The bot's timing line", *line});
  return BridgeTiming{json.at("initialize_ms"), json.at("p50_ms"),
                      json.at("p99_ms"),        json.at("decisions"),
                      json.at("missed_frames"), json.at("overrun_frames")};
}

std::optional<std::string> bridge_failure(std::string_view log, const std::string& name) {
  const std::optional<std::string> rest = rest_of_line(log, name + ": failed in ");
  return rest ? std::optional("failed in " + *rest) : std::nullopt;
}

}  // namespace icebreaker

#include "native/profile_choice.hpp"

#include <algorithm>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// A bot's folder is flat, so only the last part of a path counts.
FileReader reader_of(const DataFiles& files, std::string_view prefix) {
  return [&files, prefix](const std::string& path, bool /*is_default*/) {
    const std::string name = concat(prefix, path.substr(path.find_last_of("/\\") + 1));
    auto file = find_file(files, name);
    if (file == files.end()) file = find_file(files, name + ".net");  // A shipped network's name.
    if (file == files.end()) throw InputError(name, " is missing.");
    return NamedText{file->first, file->second};
  };
}

}  // namespace

std::string profile_name(std::string_view character, bool speedrunning) {
  return concat(character, speedrunning ? "-speed.json" : "-std.json");
}

std::string style_profile_name(std::string_view character) {
  return concat(character, "-style.json");
}

bool is_profile_name(std::string_view name) {
  const std::string lowered = lower_case(name);
  if (name.starts_with('.')) return false;  // macOS leaves ._NAME beside each file.
  return lowered == default_profile_name || lowered.ends_with(profile_name("", true)) ||
         lowered.ends_with(profile_name("", false)) || lowered.ends_with(style_profile_name(""));
}

std::vector<std::string> profile_names_for(std::string_view character, bool speedrunning) {
  std::vector<std::string> names{profile_name(character, speedrunning)};
  if (speedrunning) names.emplace_back(default_speed_profile_name);
  names.emplace_back(default_profile_name);
  return names;
}

Profile choose_profile(const PlayerSetup& setup, std::string& reports) {
  const std::string& character = setup.game.matchup.characters[setup.side].name;
  const std::string general(default_profile_name);
  const bool speedrunning = setup.game.is_speedrunning(setup.side);
  for (const std::string& name : profile_names_for(character, speedrunning)) {
    const auto file = find_file(setup.files, name);
    if (file == setup.files.end()) {
      if (name == general) reports += name + " is missing, so the built-in profile is used.\n";
      continue;
    }
    try {
      return parse_profile({file->first, file->second}, speedrunning, reader_of(setup.files, ""));
    } catch (const InputError& error) {
      reports += concat(error.what(), " The ", name == general ? "built-in" : "default",
                        " profile is used instead.\n");
    }
  }
  return parse_profile({"The built-in profile", setup.built_in_profile}, speedrunning,
                       reader_of(setup.files, built_in_prefix));
}

}  // namespace icebreaker

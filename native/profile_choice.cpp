#include "native/profile_choice.hpp"

#include <algorithm>

#include "simulator/error.hpp"

namespace icebreaker {

std::string profile_name(std::string_view character, bool speedrunning) {
  return concat(character, speedrunning ? "-speed.json" : "-std.json");
}

bool is_profile_name(std::string_view name) {
  const std::string lowered = lower_case(name);
  return lowered == default_profile_name || lowered.ends_with(profile_name("", true)) ||
         lowered.ends_with(profile_name("", false));
}

Profile choose_profile(const PlayerSetup& setup, std::string& reports) {
  const std::string& character = setup.game.matchup.characters[setup.side].name;
  const std::string general(default_profile_name);
  for (const std::string& name :
       {profile_name(character, setup.game.is_speedrunning(setup.side)), general}) {
    const auto file = std::ranges::find_if(
        setup.files, [&](const auto& entry) { return same_ignoring_case(entry.first, name); });
    if (file == setup.files.end()) {
      if (name == general) reports += name + " is missing, so the built-in profile is used.\n";
      continue;
    }
    try {
      return parse_profile({file->first, file->second});
    } catch (const InputError& error) {
      reports += concat(error.what(), " The ", name == general ? "built-in" : "default",
                        " profile is used instead.\n");
    }
  }
  return parse_profile({"The built-in profile", setup.built_in_profile});
}

}  // namespace icebreaker

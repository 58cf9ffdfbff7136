// Which of the profiles in aiData a game uses.
#pragma once

#include "agents/profile.hpp"
#include "native/player.hpp"

namespace icebreaker {

inline constexpr std::string_view default_profile_name = "default.json";

inline constexpr std::string_view default_speed_profile_name = "default-speed.json";

// Among a setup's files, this marks the jar's own copies of those that the built-in profile names.
inline constexpr std::string_view built_in_prefix = "built-in/";

// Such as ZEN-std.json and ZEN-speed.json. The rules want names under 20 characters.
std::string profile_name(std::string_view character, bool speedrunning);
// Such as GARNET-style.json. Only `league` and `tune` know that a game is of the Style League.
std::string style_profile_name(std::string_view character);
bool is_profile_name(std::string_view name);
// The profiles that a game may use, in order of preference. The last is default.json.
std::vector<std::string> profile_names_for(std::string_view character, bool speedrunning);

// The first of those that the setup has, or else the built-in one. A damaged
// file, or a missing default.json, adds a line to `reports`.
Profile choose_profile(const PlayerSetup& setup, std::string& reports);

}  // namespace icebreaker

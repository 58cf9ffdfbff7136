#include "harness/lineup/catalogue/catalogue.hpp"

#include <algorithm>

#include "simulator/character_file.hpp"
#include "simulator/error.hpp"
#include "simulator/replay.hpp"

namespace icebreaker {
namespace {

constexpr std::array bundled_names{"FLOE", "SLEET", "BERG"};

bool is_character_folder(const fs::path& folder) {
  return fs::exists(find_ignoring_case(folder, motions_file_name)) ||
         fs::exists(find_ignoring_case(folder, settings_file_name));
}

auto named(std::string_view name) {
  return [name](const fs::path& folder) {
    return same_ignoring_case(folder.filename().string(), trimmed(name));
  };
}

std::vector<fs::path> users_folders(const Venue& venue) {
  if (venue.characters.empty() && venue.ice.empty()) return {};
  const fs::path root = venue.characters.empty() ? fs::path(venue.ice) / "data/characters"
                                                 : fs::path(venue.characters);
  if (is_character_folder(root)) return {fs::canonical(root)};
  std::vector<fs::path> folders = list_folder(root);
  std::erase_if(folders, [](const fs::path& folder) { return !is_character_folder(folder); });
  if (folders.empty()) {
    throw InputError(
        root.string(),
        " holds no character. Each is a folder with Motion.csv and gSetting.txt. Check ",
        venue.characters.empty() ? "FIGHTINGICE_HOME or --ice." : "--characters.");
  }
  return folders;
}

// The server knows only ZEN, not zen.
std::string name_of(const fs::path& folder) {
  const auto* listed = std::ranges::find_if(
      listed_in_7_1, [&](std::string_view name) { return named(name)(folder); });
  return listed == listed_in_7_1.end() ? folder.filename().string() : std::string(*listed);
}

}  // namespace

std::optional<fs::path> character_folder_at(const fs::path& path) {
  if (std::error_code no_path; !fs::exists(path, no_path)) return std::nullopt;
  const std::string file = path.filename().string();
  const bool is_part =
      same_ignoring_case(file, motions_file_name) || same_ignoring_case(file, settings_file_name);
  if (!is_part && !is_character_folder(path)) return std::nullopt;
  // Not the canonical path, since a link's own name is the character's.
  return normal_path(is_part ? path.parent_path() : path);
}

CharacterFiles::CharacterFiles(const fs::path& folder)
    : motions(read_file(find_ignoring_case(folder, motions_file_name))),
      settings(read_file(find_ignoring_case(folder, settings_file_name))) {
  name = name_of(folder.filename().empty() || folder.filename() == "." ? fs::canonical(folder)
                                                                       : folder);
}

Catalogue::Catalogue(const Venue& venue, Notify notify)
    : folders_(venue.character_folders.begin(), venue.character_folders.end()),
      notify_(std::move(notify)) {
  for (const fs::path& folder : users_folders(venue)) {
    if (!has(folder.filename().string())) folders_.push_back(folder);
  }
  for (const std::string_view name : listed_characters) {
    if (has(name)) league_characters_.emplace_back(name);
  }
  if (league_characters_.empty()) league_characters_ = names();
  for (const char* name : bundled_names) {
    if (!has(name)) folders_.push_back(resource("characters") / name);
  }
  if (league_characters_.empty())
    league_characters_.assign(bundled_names.begin(), bundled_names.end());
}

std::vector<std::string> Catalogue::names() const {
  std::vector<std::string> all(folders_.size());
  std::ranges::transform(folders_, all.begin(),
                         [](const fs::path& folder) { return name_of(folder); });
  return all;
}

bool Catalogue::has(std::string_view name) const {
  return std::ranges::any_of(folders_, named(name));
}

fs::path Catalogue::folder(const std::string& name) const {
  const auto folder = std::ranges::find_if(folders_, named(name));
  if (folder == folders_.end()) {
    if (const std::optional<fs::path> given = character_folder_at(name)) return *given;
    if (std::error_code no_path; fs::is_regular_file(name, no_path))
      throw InputError(
          name, " is not read by that name. Save it as Motion.csv, in a folder with gSetting.txt.");
    const bool official = std::ranges::any_of(
        listed_in_7_1, [&](std::string_view listed) { return same_ignoring_case(listed, name); });
    throw MissingCharacter(
        "There is no character ", in_quotes(name), ". ",
        official ? "It comes with the official game: set FIGHTINGICE_HOME, or give --characters. "
                 : "",
        suggest(name, names()));
  }
  return *folder;
}

std::vector<fs::path> Catalogue::files() const {
  std::vector<fs::path> all;
  for (const fs::path& folder : folders_) {
    for (const std::string_view name : {motions_file_name, settings_file_name})
      all.push_back(find_ignoring_case(folder, name));
  }
  return all;
}

const Character& Catalogue::load(const std::string& name) {
  const fs::path path = folder(name);
  if (const auto known = loaded_.find(path); known != loaded_.end()) return known->second;
  const CharacterFiles files(path);
  ParsedCharacter parsed = parse_character(files.name, files.settings, files.motions);
  for (const std::string& note : parsed.notes) {
    if (notify_) notify_("Note: " + note);
  }
  return loaded_[path] = std::move(parsed.character);
}

}  // namespace icebreaker

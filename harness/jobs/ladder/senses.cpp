#include "harness/jobs/ladder/senses.hpp"

#include <boost/algorithm/string/join.hpp>
#include <set>

#include "harness/base/support/content_hash.hpp"
#include "harness/game/pybots/python_generator.hpp"
#include "harness/game/screen/art.hpp"
#include "harness/game/sound/design.hpp"
#include "harness/lineup/entrants/installation.hpp"
#include "harness/runs/runner/file_hashes.hpp"

namespace icebreaker {
namespace {

bool may_listen(const Schedule& schedule) {
  return std::ranges::any_of(schedule.entrants, [](const Entrant& entrant) {
    return !entrant.is_native() || entrant.is_blind || plays_by_sound(entrant);
  });
}

// A guess, since reading every picture takes a while. One that it misses finds out when it looks.
bool may_look(const Entrant& entrant) {
  if (const auto* jar = entrant.as<JarBot>()) return takes_the_screen(jar->file);
  const auto* bot = entrant.as<PythonBot>();
  constexpr std::size_t largest_script = 1 << 30;
  return bot != nullptr &&
         lower_case(entrant.typed + read_file(bot->file, largest_script).text).find("display") !=
             std::string::npos;
}

std::set<std::string> characters_in(const Schedule& schedule) {
  std::set<std::string> characters;
  for (const GameSpec& game : schedule.games)
    characters.insert({game.characters.p1, game.characters.p2});
  return characters;
}

void describe_art(const Schedule& schedule, const Venue& venue, Manifest::Rating& rating) {
  for (const std::string& character : characters_in(schedule)) {
    std::string hashes;
    for (const fs::path& file : files_of_art(character, venue))
      hashes += concat(file.parent_path().filename().string(), hash_of_file(file));
    if (!hashes.empty()) rating.art[as_utf8(character) + "'s pictures"] = {hash_of(hashes)};
  }
}

std::vector<std::string> blind_names(const Schedule& schedule) {
  std::vector<std::string> names;
  for (const Entrant& entrant : schedule.entrants) {
    if (entrant.is_blind) names.push_back(as_utf8(entrant.name()));
  }
  return names;
}

// It is started once, since most of it may be in the files that it imports and reads.
void describe_generator(const GameSpec& game, const Venue& venue, Manifest::Rating& rating) {
  const PythonBot named = find_generator(venue);
  rating.generator = as_utf8(named.name());
  for (const auto& [key, value] : named.values)
    rating.generator += as_utf8(concat(",", key, "=", value));
  Catalogue catalogue(venue);
  const Matchup matchup = matchup_for(game, catalogue);
  for (const fs::path& file : PythonGenerator(venue, matchup, {}, 0).files_loaded()) {
    if (is_library(file) || is_inside(file, venue.run_folder())) continue;
    const std::string name = file.lexically_relative(fs::path(named.file).parent_path());
    rating.generator_files[as_utf8(name)] = {hash_file(file).hash};
  }
}

bool is_called(const Entrant& entrant, const std::string& name) {
  if (name == entrant.typed || name == entrant.name()) return true;
  if (same_ignoring_case(name, "all")) return !is_speedrunning_opponent(entrant.shown_name);
  const fs::path own =
      entrant.submission ? fs::path(entrant.submission->folder) : fs::path(entrant.code_file());
  std::error_code no_path;
  const fs::path given = fs::canonical(name, no_path);
  if (no_path) return false;
  return std::ranges::any_of(std::array{own, fs::path(entrant.code_file())},
                             [&](const fs::path& path) {
                               return !path.empty() && is_inside(fs::weakly_canonical(path), given);
                             });
}

}  // namespace

bool plays_by_sound(const Entrant& entrant) {
  return entrant.is_native() &&
         std::ranges::any_of(entrant.profiles().agents(),
                             [](const AgentSpec* agent) { return listens(*agent); });
}

void make_blind(const std::vector<std::string>& names, std::vector<Entrant>& entrants) {
  for (const std::string& name : names) {
    bool is_known = false;
    std::vector<std::string> known{"all"};
    for (Entrant& entrant : entrants) {
      known.push_back(entrant.name());
      const bool is_named = is_called(entrant, name);
      entrant.is_blind = entrant.is_blind || is_named;
      is_known = is_known || is_named;
    }
    if (!is_known) throw InputError("--blind ", name, " names no entrant. ", suggest(name, known));
  }
}

std::vector<std::string> check_media(const Schedule& schedule, const Venue& venue) {
  const MediaSettings& media = venue.media;
  if (!media.generator.empty()) find_generator(venue);
  const bool is_heard =
      media.generator.empty() && (!media.sounds.empty() || !blind_names(schedule).empty() ||
                                  std::ranges::any_of(schedule.entrants, plays_by_sound));
  std::set<std::string> warnings;
  for (const GameSpec& game : schedule.games) {
    if (!is_heard && !may_listen(schedule)) continue;
    const auto design = find_design(game.characters, venue);
    if (is_heard)
      std::ranges::move(notes_on(*design, game.characters),
                        std::inserter(warnings, warnings.end()));
  }
  if (!media.art.empty() || std::ranges::any_of(schedule.entrants, may_look))
    check_art(characters_in(schedule), venue);
  return {warnings.begin(), warnings.end()};
}

void describe_senses(const Schedule& schedule, const Venue& venue, Manifest::Rating& rating) {
  const MediaSettings& media = venue.media;
  rating.blind = blind_names(schedule);
  rating.inverted_player = media.inverted_player;
  rating.background = static_cast<int>(media.background);
  if (!std::ranges::all_of(schedule.entrants, &Entrant::is_native))
    describe_art(schedule, venue, rating);
  if (!media.generator.empty()) {
    describe_generator(schedule.games.front(), venue, rating);
  } else if (may_listen(schedule)) {
    for (const GameSpec& game : schedule.games)
      rating.sounds[as_utf8(game.label()) + "'s design"] = {
          find_design(game.characters, venue)->hash};
  }
}

Table senses_table(const Schedule& schedule, const MediaSettings& media) {
  Table table{"Sight and sound", {"setting", "value"}};
  const auto add = [&](const char* setting, const std::string& value) {
    if (!value.empty()) table.rows.push_back({setting, value});
  };
  add("blind", boost::join(blind_names(schedule), ", "));
  add("sounds", media.sounds);
  add("generator", media.generator);
  return table;
}

}  // namespace icebreaker

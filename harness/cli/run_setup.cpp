#include "harness/cli/run_setup.hpp"

#include <boost/algorithm/string/join.hpp>
#include <ctime>

#include "agents/former_names.hpp"
#include "agents/sealed_file.hpp"
#include "harness/catalogue/bot_file.hpp"
#include "harness/cli/console.hpp"
#include "harness/games/worker.hpp"
#include "harness/lineup/installation.hpp"
#include "harness/support/cores.hpp"
#include "harness/support/process.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t largest_program = 1 << 30;

Json entrant_contents(const Entrant& entrant) {
  if (entrant.is_ours()) return contents_of(entrant.agent);
  return fingerprint(read_file(entrant.code_file(), largest_program).text);
}

// After an upgrade a journal must still open, though a .bot file, for one, no longer loads.
Entrant entrant_or_absentee(const std::string& typed, const RunOptions& options,
                            const Json& stored) {
  try {
    return find_entrant(typed, options.venue);
  } catch (const CannotConfine&) {
    throw;
  } catch (const InputError& error) {
    if (!stored.contains(as_journalled("contents of " + typed)) ||
        !has_games_of_another_build(fs::path(options.out) / "journal.jsonl"))
      throw;
    return {.typed = typed, .shown_name = typed, .absence = error.what()};
  }
}

// A run that began with the first champion goes on with it.
void keep_first_champion(Entrant& entrant, const Json& stored) {
  const std::string key = "contents of " + entrant.typed;
  if (!entrant.is_ours() || !stored.contains(key) || !stored[key].is_object()) return;
  const std::optional<ProfileSet> first = first_champion_as(entrant.typed);
  const auto was_played = [&](const AgentSpec& agent) {
    return std::ranges::all_of(std::array{"parameters", "files"}, [&](const char* part) {
      return nlohmann::json(contents_of(agent).value(part, Json())) ==
             nlohmann::json(stored[key].value(part, Json()));
    });
  };
  if (!first || was_played(entrant.agent) || !was_played(first->general.agent)) return;
  tell(concat("Note: this run began with the first release's ", entrant.typed, ", and keeps it."));
  entrant.agent = first->general.agent;
  entrant.by_league = first->by_league;
}

}  // namespace

std::vector<GameSpec> games_from(const GameOptions& options, Catalogue& catalogue,
                                 std::size_t default_characters) {
  std::vector<std::string> ours = options.characters;
  if (ours.empty()) {
    ours = catalogue.league_characters();
    ours.resize(std::min(ours.size(), default_characters));
  }
  std::vector<GameSpec> games;
  for (const std::string& own : ours) {
    for (const std::string& theirs : options.versus.empty() ? std::vector{own} : options.versus) {
      GameSpec game = options.terms;
      game.characters = {catalogue.load(own).name, catalogue.load(theirs).name};
      if (std::ranges::find(games, game) == games.end()) games.push_back(std::move(game));
    }
  }
  return games;
}

Schedule schedule_from(const RunOptions& options, const std::vector<std::string>& agents,
                       Catalogue& catalogue, std::size_t default_characters,
                       std::optional<Json> stored) {
  if (!stored && !options.out.empty())
    stored = journalled_settings(fs::path(options.out) / "journal.jsonl");
  Schedule schedule{.seed = options.seed};
  for (const std::string& agent : agents) {
    Entrant& entrant = schedule.entrants.emplace_back(
        entrant_or_absentee(agent, options, stored.value_or(Json::object())));
    if (stored) keep_first_champion(entrant, *stored);
  }
  schedule.games = games_from(options, catalogue, default_characters);
  return schedule;
}

GameSpec only_game(const GameOptions& options, Catalogue& catalogue) {
  const std::vector<GameSpec> games = games_from(options, catalogue, 1);
  if (games.size() > 1)
    warn("This takes one character, so only " + games.front().label() + " is used.");
  return games.front();
}

Matchup only_matchup(const GameOptions& options, Catalogue& catalogue) {
  return matchup_for(only_game(options, catalogue), catalogue);
}

std::vector<std::string> entrant_warnings(const Schedule& schedule) {
  std::vector<std::string> warnings;
  for (const Entrant& entrant : schedule.entrants) {
    std::ranges::move(stale_bots_in(entrant.profiles()), std::back_inserter(warnings));
    if (auto warning = entrant.is_ours() ? hidden_folder_warning(entrant.typed) : std::nullopt)
      warnings.push_back(std::move(*warning));
  }
  return warnings;
}

std::vector<std::string> lineup_warnings(const Schedule& schedule, const RunOptions& options) {
  std::vector<std::string> warnings = entrant_warnings(schedule);
  const bool has_jars = std::ranges::any_of(schedule.entrants, &Entrant::is_jar);
  if (has_jars) Installation(options.venue.ice).require_engine_for(options.terms.rules);
  const int wanted = crew_for(options).jobs;
  if (wanted <= usable_cores()) return warnings;
  const std::string shortage = concat(
      "The games need ", wanted, " cores, and this process may use ", usable_cores(), ".",
      options.ranks > 1 ? " mpirun binds a rank to one core, unless it is given --bind-to none."
                        : "");
  if (!std::ranges::all_of(schedule.entrants, &Entrant::is_ours) || options.venue.strict) {
    warnings.push_back(shortage + " So players that think by the clock are weaker.");
  } else if (options.ranks > 1) {
    tell("Note: " + shortage);
  }
  return warnings;
}

std::vector<std::string> unplayed_characters(const Schedule& schedule, const RunOptions& options) {
  const auto pairs = static_cast<std::size_t>((schedule.games_per_pairing + 1) / 2);
  const bool were_named = !options.characters.empty() || !options.versus.empty() ||
                          options.terms.hp.p1 != options.terms.hp.p2;
  if (!were_named || pairs >= schedule.games.size()) return {};
  std::vector<std::string> unplayed;
  for (const GameSpec& game : std::span(schedule.games).subspan(pairs)) {
    unplayed.push_back(game.hp.p1 == game.hp.p2
                           ? game.label()
                           : concat(game.label(), " at ", game.hp.p1, " HP to ", game.hp.p2));
  }
  return {concat("No game was played with ", boost::join(unplayed, " or "),
                 ". Each character gets a pair of games in turn, so give --games ",
                 2 * schedule.games.size(), " or more.")};
}

fs::path new_run_folder(const std::string& kind) {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> stamp{};
  static_cast<void>(
      std::strftime(stamp.data(), stamp.size(), "%Y%m%d-%H%M%S", std::localtime(&now)));
  const std::string name = concat("runs/", kind, "-", stamp.data());
  make_folder("runs");
  fs::path folder = name;
  for (int number = 2; !fs::create_directory(folder); ++number) folder = concat(name, "-", number);
  return folder;
}

std::string one_of_ours(const std::string& typed) {
  const bool is_jar = names_jar(typed);
  if (is_jar || names_python_bot(typed))
    throw InputError(in_quotes(typed), is_jar ? " is a jar" : " is a Python bot",
                     ". Here, give one of our agents or a profile.");
  return typed;
}

Venue venue_for(const RunOptions& options, const fs::path& folder) {
  Venue venue = options.venue;
  venue.logs = fs::absolute(folder / "logs");
  // Other ranks may have other working folders.
  for (std::string* path : {&venue.ice, &venue.characters}) {
    if (!path->empty()) *path = fs::absolute(*path);
  }
  return venue;
}

Crew crew_for(const RunOptions& options) {
  return {options.jobs.value_or(options.ranks > 1 ? 1 : usable_cores()), options.ranks};
}

ParameterValues stored_values(std::string_view owner, const ParameterValues& values) {
  ParameterValues stored;
  for (const auto& [name, value] : values) stored.emplace(first_name(owner, name), value);
  return stored;
}

Json contents_of(const AgentSpec& agent) {
  Json json{{"agent", agent.name}, {"parameters", stored_values(agent.name, agent.values)}};
  if (is_bot_file(agent.name)) json["agent"] = fingerprint(bot_file_contents(agent.name));
  for (const auto& [parameter, file] : agent.files)
    json["files"][parameter] = fingerprint(file->text);
  return json;
}

Json contents_json(const Schedule& schedule, Catalogue& catalogue) {
  Json json = settings_of(schedule.games);
  for (const Entrant& entrant : schedule.entrants) {
    if (!entrant.absence.empty()) continue;
    Json& contents = json["contents of " + entrant.typed];
    contents = entrant_contents(entrant);
    for (const auto& [name, profile] : entrant.by_league)
      contents[name] = fingerprint(json_text(contents_of(profile.agent)));
  }
  for (const GameSpec& game : schedule.games) {
    for (const std::string& name : {game.characters.p1, game.characters.p2})
      json["data of " + name] = fingerprint_of(catalogue.load(name));
  }
  return json;
}

void tell_how_to_resume(std::string_view what_is, const fs::path& folder,
                        const RunOptions& options) {
  tell(concat(what_is, " in ", folder.string(), ". To resume, repeat the command",
              options.out.empty() ? " with --out " + shell_word(folder.string()) : "", "."));
}

}  // namespace icebreaker

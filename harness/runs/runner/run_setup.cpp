#include "harness/runs/runner/run_setup.hpp"

#include <ctime>

#include "harness/base/support/cores.hpp"
#include "harness/game/sandbox/sandbox.hpp"
#include "harness/lineup/entrants/installation.hpp"

namespace icebreaker {
namespace {

// Nothing if one of its files is neither shipped nor among those at hand.
std::optional<AgentSpec> stored_agent(const EntrantContents& stored,
                                      const ParameterFiles& at_hand) {
  if (!is_agent_name(stored.agent)) return std::nullopt;
  std::vector<NamedText> files;
  for (const auto& [parameter, file] : at_hand) files.push_back(*file);
  for (const auto& shipped : fs::recursive_directory_iterator(resource("aiData"))) {
    if (shipped.path().extension() == ".net") files.push_back(read_data_file(shipped.path()));
  }
  AgentSpec agent{stored.agent, stored.parameters};
  for (const auto& [parameter, hash] : stored.files) {
    const auto found = std::ranges::find(
        files, hash, [](const NamedText& file) { return ContentHash::of(file.text); });
    if (found == files.end()) return std::nullopt;
    agent.set(parameter, *found);
  }
  return agent;
}

Entrant earlier_entrant(const std::string& typed, const Venue& venue, const EntrantContents& stored,
                        const JobControl& control) {
  try {
    Entrant entrant = find_entrant(typed, venue);
    if (!names_shipped_agent(typed) || stored.matches(EntrantContents::of(entrant))) return entrant;
    AgentSpec& general = std::get<ProfileSet>(entrant.kind).general.agent;
    if (const std::optional<AgentSpec> agent = stored_agent(stored, general.files)) {
      control.notify(
          concat("Note: this run began with other settings of ", typed, ", and keeps them."));
      general = *agent;
    }
    return entrant;
  } catch (const CannotConfine&) {
    throw;
  } catch (const InputError& error) {
    const std::optional<AgentSpec> agent = stored_agent(stored, {});
    return agent ? native_entrant(typed, {{*agent}})
                 : Entrant{typed, typed, MissingBot{error.what()}};
  }
}

}  // namespace

std::vector<GameSpec> games_from(const GameConfig& config, Catalogue& catalogue,
                                 std::size_t default_characters) {
  std::vector<std::string> ours = config.characters;
  if (ours.empty()) {
    ours = catalogue.league_characters();
    ours.resize(std::min(ours.size(), default_characters));
  }
  std::vector<GameSpec> games;
  for (const std::string& own : ours) {
    for (const std::string& theirs : config.versus.empty() ? std::vector{own} : config.versus) {
      GameSpec game = config.terms;
      game.characters = {catalogue.load(own).name, catalogue.load(theirs).name};
      if (std::ranges::find(games, game) == games.end()) games.push_back(std::move(game));
    }
  }
  return games;
}

GameSpec only_game(const GameConfig& config, Catalogue& catalogue, const JobControl& control) {
  const std::vector<GameSpec> games = games_from(config, catalogue, 1);
  if (games.size() > 1)
    control.warn("This takes one character, so only " + games.front().label() + " is used.");
  return games.front();
}

std::optional<Manifest> manifest_of_another_build(const fs::path& folder) {
  return has_games_of_another_build(folder) ? journalled_manifest(folder) : std::nullopt;
}

std::vector<Entrant> find_entrants(const std::vector<std::string>& names, const Venue& venue,
                                   const std::optional<Manifest>& earlier,
                                   const JobControl& control) {
  std::vector<Entrant> entrants;
  entrants.reserve(names.size());
  for (const std::string& typed : names) {
    entrants.push_back(
        earlier && earlier->contents.contains(as_utf8(typed))
            ? earlier_entrant(typed, venue, earlier->contents.at(as_utf8(typed)), control)
            : find_entrant(typed, venue));
  }
  return entrants;
}

std::vector<std::string> entrant_warnings(const std::vector<Entrant>& entrants) {
  std::vector<std::string> warnings;
  for (const Entrant& entrant : entrants) {
    if (!entrant.is_native()) continue;
    std::ranges::move(stale_bots_in(entrant.profiles()), std::back_inserter(warnings));
    if (auto warning = hidden_folder_warning(entrant.typed))
      warnings.push_back(std::move(*warning));
  }
  return warnings;
}

std::vector<std::string> lineup_warnings(const std::vector<Entrant>& entrants,
                                         const RunConfig& config, const JobControl& control) {
  std::vector<std::string> warnings = entrant_warnings(entrants);
  const bool has_jars = std::ranges::any_of(entrants, &Entrant::as<JarBot>);
  if (has_jars) Installation(config.venue.ice).require_engine_for(config.terms.rules);
  const int wanted = workers_for(config).jobs;
  if (wanted <= usable_cores()) return warnings;
  const std::string shortage = concat(
      "The games need ", wanted, " cores, and this process may use ", usable_cores(), ".",
      config.ranks > 1 ? " mpirun binds a rank to one core, unless it is given --bind-to none."
                       : "");
  if (!std::ranges::all_of(entrants, &Entrant::is_native) || config.venue.strict) {
    warnings.push_back(shortage + " So players that think by the clock are weaker.");
  } else if (config.ranks > 1) {
    control.notify("Note: " + shortage);
  }
  return warnings;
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

fs::path run_folder(const RunConfig& config, const std::string& kind) {
  return config.out.empty() ? new_run_folder(kind) : fs::path(config.out);
}

std::string one_of_ours(const std::string& typed) {
  const bool is_jar = names_jar(typed);
  if (is_jar || names_python_bot(typed) || names_live_bot(typed))
    throw InputError(in_quotes(typed), is_jar ? " is a jar" : " is a Python bot",
                     ". Here, give one of our agents or a profile.");
  return typed;
}

Venue venue_for(const RunConfig& config, const fs::path& folder) {
  Venue venue = config.venue;
  venue.logs = fs::absolute(folder / "logs");
  // Other ranks may have other working folders.
  for (std::string* path : {&venue.ice, &venue.characters, &venue.media.art, &venue.media.sounds,
                            &venue.media.generator}) {
    if (!path->empty()) *path = fs::absolute(*path);
  }
  return venue;
}

Workers workers_for(const RunConfig& config) {
  return {config.jobs.value_or(config.ranks > 1 ? 1 : usable_cores()), config.ranks};
}

std::string how_to_resume(std::string_view what_is, const fs::path& folder,
                          const RunConfig& config) {
  return concat(what_is, " in ", folder.string(), ". To resume, repeat the command",
                config.out.empty() ? " with --out " + shell_word(folder.string()) : "", ".");
}

}  // namespace icebreaker

#include "harness/jobs/serve/player_names.hpp"

#include "harness/lineup/entrants/installation.hpp"

namespace icebreaker {
namespace {

constexpr std::string_view later_sample = "MctsAi23i";

std::vector<std::string> jars_in(const Venue& venue) {
  if (venue.ice.empty() || !fs::exists(fs::path(venue.ice) / "FightingICE.jar")) return {};
  return Installation(venue.ice).bot_names();
}

}  // namespace

NamedPlayer player_named(const std::string& name, const ServerSettings& settings,
                         const Notify& notify) {
  using Kind = NamedPlayer::Kind;
  if (const auto own = settings.agents.find(name); own != settings.agents.end())
    return {Kind::entrant, own->second};
  if (same_ignoring_case(name, "Keyboard")) return {Kind::keyboard, {name, name}};
  if (std::ranges::count(jars_in(settings.venue), name) > 0) {
    const Installation installation(settings.venue.ice);
    installation.require_engine_for(settings.terms.rules);
    return {Kind::entrant, {name, name, JarBot{installation.bot_jar(name)}}};
  }
  if (name == later_sample) {
    notify(concat("Note: there is no ", name,
                  ".jar with a game to run it, so sample-mcts:playouts=23 stands in."));
    Entrant stand_in = find_entrant("sample-mcts:playouts=23", settings.venue);
    stand_in.shown_name = name;
    return {Kind::entrant, stand_in, Eligibility::same_name, true};
  }
  const std::string head = name.substr(0, name.find(':'));
  if (!is_agent_name(head) || head.find('/') != std::string::npos)
    return {Kind::socket, {name, name}, Eligibility::required};
  if (name.find('/') != std::string::npos)
    throw InputError("A request cannot name a path, as ", in_quotes(name),
                     " does. Start the server with --agent NAME=AGENT.");
  NamedPlayer part{Kind::entrant, find_entrant(name, settings.venue)};
  // Our names are in lower case, so a script that writes PPO may well mean a bot of its own.
  if (head == name && !same_ignoring_case(name, "icebreaker"))
    part.eligibility = name == lower_case(name) ? Eligibility::same_name : Eligibility::own_bot;
  return part;
}

std::vector<std::string> player_names(const ServerSettings& settings) {
  std::vector<std::string> names = jars_in(settings.venue);
  if (std::ranges::count(names, later_sample) == 0) names.emplace_back(later_sample);
  names.emplace_back("Keyboard");
  for (const auto& [name, entrant] : settings.agents) names.push_back(name);
  for (const AgentEntry& entry : agent_table()) names.emplace_back(entry.name);
  return names;
}

std::string character_for_peer(const std::string& name, const Venue& venue,
                               const Catalogue& catalogue) {
  if (catalogue.has(name)) return name;
  const fs::path root = venue.characters.empty() ? fs::path(venue.ice) / "data/characters"
                                                 : fs::path(venue.characters);
  const fs::path below = fs::path(name).lexically_normal();
  const bool stays_below = !below.empty() && below.is_relative() && *below.begin() != "..";
  if (const auto folder = stays_below ? character_folder_at(root / below) : std::nullopt)
    return *folder;
  throw InputError("There is no character ", in_quotes(name), ". ",
                   suggest(name, catalogue.names()),
                   " The official ones come from --characters, FIGHTINGICE_HOME or the game's "
                   "folder as the working one.");
}

std::string printable(std::string_view text) {
  constexpr std::size_t longest = 1000;
  std::string shown(text.substr(0, longest));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return shown;
}

}  // namespace icebreaker

#include "harness/jobs/serve/player_names.hpp"

#include "harness/lineup/entrants/installation.hpp"

namespace icebreaker {
namespace {

constexpr std::string_view later_sample = "MctsAi23i";

}  // namespace

NamedPlayer PlayerNames::player_for(const std::string& name) const {
  using Kind = NamedPlayer::Kind;
  if (const auto own = agents_.find(name); own != agents_.end())
    return {Kind::entrant, own->second};
  if (same_ignoring_case(name, "Keyboard")) return {Kind::keyboard, {name, name}};
  if (std::ranges::count(jars(), name) > 0) {
    const Installation installation(venue_.ice);
    installation.require_engine_for(rules_);
    return {Kind::entrant, {name, name, JarBot{installation.bot_jar(name)}}};
  }
  if (name == later_sample) {
    notify_(concat("Note: there is no ", name,
                   ".jar with a game to run it, so sample-mcts:playouts=23 stands in."));
    Entrant stand_in = find_entrant("sample-mcts:playouts=23", venue_);
    stand_in.shown_name = name;
    return {Kind::entrant, stand_in, Admission::same_name, true};
  }
  const std::string head = name.substr(0, name.find(':'));
  if (!is_agent_name(head) || head.find('/') != std::string::npos)
    return {Kind::socket, {name, name}, Admission::required};
  if (name.find('/') != std::string::npos)
    throw InputError("A request cannot name a path, as ", in_quotes(name),
                     " does. Start the server with --agent NAME=AGENT.");
  NamedPlayer part{Kind::entrant, find_entrant(name, venue_)};
  // Our names are in lower case, so a script that writes PPO may well mean a bot of its own.
  if (head == name && !same_ignoring_case(name, "icebreaker"))
    part.admission = name == lower_case(name) ? Admission::same_name : Admission::own_bot;
  return part;
}

std::vector<std::string> PlayerNames::names() const {
  std::vector<std::string> names = jars();
  if (std::ranges::count(names, later_sample) == 0) names.emplace_back(later_sample);
  names.emplace_back("Keyboard");
  for (const auto& [name, entrant] : agents_) names.push_back(name);
  for (const AgentEntry& entry : agent_table()) names.emplace_back(entry.name);
  return names;
}

std::vector<std::string> PlayerNames::jars() const {
  if (venue_.ice.empty() || !fs::exists(fs::path(venue_.ice) / "FightingICE.jar")) return {};
  return Installation(venue_.ice).bot_names();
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

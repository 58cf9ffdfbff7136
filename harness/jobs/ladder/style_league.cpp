#include "harness/jobs/ladder/style_league.hpp"

#include "native/profile_choice.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

std::vector<std::string> prepare_for_style(GameConfig& config, const Notify& notify) {
  if (config.given_rules == RuleSet::v4_50)
    throw InputError("Only the rules of 7.1 have style scores. Leave --rules out.");
  config.given_rules = config.terms.rules = RuleSet::v7_1;
  Catalogue catalogue(config.venue, notify);
  for (const std::string& typed : config.characters) {
    if (const std::string name = catalogue.load(typed).name; archetype_of(name) == Archetype::none)
      throw InputError("The game gives ", name,
                       " no style scores. Give --character GARNET, NEZ or LUD, or a copy of its "
                       "folder under one of those names.");
  }
  if (!config.characters.empty()) return {};
  std::vector<std::string> warnings;
  const std::vector<std::string> known = catalogue.names();
  for (const char* name : {"GARNET", "NEZ"}) {
    if (std::ranges::count(known, name) > 0) {
      config.characters.emplace_back(name);
    } else {
      warnings.push_back(concat(name,
                                " is left out, since it is not among the characters. It comes with "
                                "DareFightingICE 7.1."));
    }
  }
  if (config.characters.empty())
    throw InputError(
        "The Style League is played with GARNET and NEZ, and neither was found. Set "
        "FIGHTINGICE_HOME to the folder of DareFightingICE 7.1, or give --characters.");
  return warnings;
}

AgentSpec style_agent_for(const ProfileSet& profiles, std::string_view character) {
  for (const auto& [name, profile] : profiles.by_league) {
    if (same_ignoring_case(name, style_profile_name(character))) return profile.agent;
  }
  AgentSpec agent = profiles.agent_for(character, false);
  const std::vector<Parameter> parameters = parameters_of(agent);
  const auto archetype = std::ranges::find(parameters, "archetype", &Parameter::name);
  if (archetype == parameters.end() || archetype->given) return agent;
  override_values(agent, {{"archetype", to_text(name_of(archetype_of(character)))}});
  return agent;
}

Entrant in_style(Entrant entrant, const std::vector<GameSpec>& games) {
  if (!entrant.is_native()) return entrant;
  ProfileSet styled{entrant.profiles().general};
  for (const GameSpec& game : games) {
    const std::string& character = game.characters.p1;
    for (const bool speedrunning : {false, true})
      styled.by_league[profile_name(character, speedrunning)] = {
          style_agent_for(entrant.profiles(), character)};
  }
  entrant.kind = std::move(styled);
  return entrant;
}

}  // namespace icebreaker

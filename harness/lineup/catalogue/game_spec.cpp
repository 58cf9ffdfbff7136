#include "harness/lineup/catalogue/game_spec.hpp"

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

Json terms_json(const GameSpec& game) {
  return {{"hp", Json::array({game.hp.p1, game.hp.p2})},
          {"time_mode", game.time_mode},
          {"rounds", game.rounds},
          {"round_frames", game.round_frames},
          {"rules", name_of(game.rules)},
          {"latency", Json::array({game.latency_ms.p1, game.latency_ms.p2})}};
}

int count_from(const Json& json, std::string_view name, int most, int least = 1) {
  if (!json.is_number_integer() || json < least || json > most)
    throw InputError(name, " is a whole number from ", least, " to ", most, ", not ",
                     json_text(json), ".");
  return json;
}

// From one for both sides, or a pair.
PerSide<int> counts_from(const Json& json, std::string_view name, int most, int least = 1) {
  const bool is_pair = json.is_array() && json.size() == 2;
  return {count_from(is_pair ? json[0] : json, name, most, least),
          count_from(is_pair ? json[1] : json, name, most, least)};
}

}  // namespace

GameSpec GameSpec::swapped() const {
  GameSpec game = *this;
  std::swap(game.characters.p1, game.characters.p2);
  std::swap(game.hp.p1, game.hp.p2);
  std::swap(game.latency_ms.p1, game.latency_ms.p2);
  return game;
}

std::string GameSpec::label() const {
  return characters.p1 == characters.p2 ? characters.p1 : characters.p1 + " v " + characters.p2;
}

RuleSet rules_of_game_in(const fs::path& folder) {
  constexpr std::size_t largest_jar = 256 << 20;
  const fs::path jar = folder / "FightingICE.jar";
  if (folder.empty() || !fs::is_regular_file(jar)) return RuleSet::v4_50;
  // A zip file keeps its entries' names as plain text.
  const bool has_styles =
      read_file(jar, largest_jar).text.find("styletrackers/") != std::string::npos;
  return has_styles ? RuleSet::v7_1 : RuleSet::v4_50;
}

RuleSet rules_named(std::string_view name) {
  // As the versions are also written, and those that share 4.50's rules.
  constexpr std::array<std::string_view, 4> like_4_50{"4.5", "5.2", "6.1", "7.0"};
  if (std::ranges::find(like_4_50, name) != like_4_50.end()) return RuleSet::v4_50;
  return all_rule_sets[position_of(name, rule_set_names, "rule set")];
}

Matchup matchup_for(const GameSpec& game, Catalogue& catalogue) {
  Matchup matchup{
      .characters = {catalogue.load(game.characters.p1), catalogue.load(game.characters.p2)},
      .start_hp = game.time_mode ? PerSide<int>{0, 0} : game.hp,
      .knockouts = !game.time_mode,
      .round_frames = game.round_frames,
      .rounds = game.rounds,
      .rules = game.rules,
      .latency = {game.latency_frames(Side::p1), game.latency_frames(Side::p2)}};
  return game.rebalance_seed ? rebalanced(std::move(matchup), *game.rebalance_seed) : matchup;
}

Matchup swapped(Matchup matchup) {
  std::swap(matchup.characters.p1, matchup.characters.p2);
  std::swap(matchup.start_hp.p1, matchup.start_hp.p2);
  std::swap(matchup.latency.p1, matchup.latency.p2);
  return matchup;
}

Matchup rebalanced(Matchup matchup, std::uint64_t seed, int spread_percent) {
  for (const Side side : both_sides)
    matchup.characters[side] = rebalanced(matchup.characters[side], seed, spread_percent);
  return matchup;
}

Json spec_json(const GameSpec& game) {
  Json json{{"characters", Json::array({game.characters.p1, game.characters.p2})},
            {"rebalance", game.rebalance_seed ? Json(*game.rebalance_seed) : Json()}};
  json.update(terms_json(game));
  return json;
}

GameSpec spec_from(const Json& json) {
  GameSpec game = terms_in(json);
  game.characters = {json.at("characters").at(0), json.at("characters").at(1)};
  if (!json.at("rebalance").is_null()) game.rebalance_seed = json["rebalance"].get<std::uint64_t>();
  return game;
}

Json settings_of(const std::vector<GameSpec>& games) {
  Json json{{"characters", Json::array()}, {"versus", Json::array()}};
  for (const GameSpec& game : games) {
    json["characters"].push_back(game.characters.p1);
    json["versus"].push_back(game.characters.p2);
  }
  if (json["versus"] == json["characters"]) json["versus"] = nullptr;
  json.update(terms_json(games.front()));
  return json;
}

GameSpec terms_in(const Json& settings) {
  Json json = terms_json({});
  json.update(settings);
  if (!json["time_mode"].is_boolean())
    throw InputError("time_mode is true or false, not ", json_text(json["time_mode"]), ".");
  return {
      .hp = counts_from(json["hp"], "hp", GameSpec::most_hp),
      .time_mode = json["time_mode"],
      .rounds = count_from(json["rounds"], "rounds", GameSpec::most_rounds),
      .round_frames = count_from(json["round_frames"], "round_frames", GameSpec::most_round_frames),
      .rules = rules_named(string_in(json, "rules")),
      .latency_ms = counts_from(json["latency"], "latency", GameSpec::most_latency_ms, 0)};
}

}  // namespace icebreaker

#include "harness/gym/episode_options.hpp"

#include "agents/portable_math.hpp"
#include "harness/gym/seed_trial.hpp"
#include "harness/lineup/entrant.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr const char* learner_name = "GymAI";
constexpr std::array<std::string_view, 3> side_choices{"p1", "p2", "random"};

void use_agent(PoolMember& member, AgentSpec agent) {
  if (member.agent == agent) return;
  member.opponent = {[agent](std::uint64_t seed) { return make_agent(agent, seed); },
                     policy_play_of(agent)};
  member.agent = std::move(agent);
  member.varies.reset();
}

std::string find_jar_for(const std::string& name, const Venue& venue, RuleSet rules) {
  std::string jar = find_entrant(name, venue).jar_file;
  if (rules_of_game_in(venue.ice) != rules)
    throw InputError("The game in ", venue.ice, " cannot run ", name, " by the rules of ",
                     name_of(rules), ". Leave rules out.");
  if (!fs::exists(resource("java/host")))
    throw InputError("This package was built without a JDK, so it cannot seat ", name,
                     ". Install one, and the package again.");
  return jar;
}

void choose_profile(PoolMember& member, const Matchup& matchup) {
  if (member.name.empty() || names_jar(member.name)) return;
  if (names_python_bot(member.name))
    throw InputError("Import ", member.name, ", and give its function as the opponent.");
  if (is_speedrunning_opponent(member.name))
    throw InputError("Give 'jar:", member.name,
                     "' for the real jar, or 'sample-mcts' for its stand-in.");
  if (!member.profiles) member.profiles = std::make_shared<ProfileSet>(find_profiles(member.name));
  use_agent(member, choose_agent(member.profiles->general.agent, member.profiles->by_league,
                                 matchup.characters.p2.name, false));
}

void build_arenas(PoolMember& member, const Matchup& matchup, const Venue& venue) {
  if (names_jar(member.name)) member.jar = find_jar_for(member.name, venue, matchup.rules);
  const std::string name = member.name.empty() ? learner_name
                           : names_jar(member.name)
                               ? fs::path(member.jar).stem().string()
                               : to_text(find_agent(member.agent.name).shown_name);
  member.arenas = {
      std::make_shared<Arena>(matchup, PerSide<std::string>{learner_name, name}),
      std::make_shared<Arena>(swapped(matchup), PerSide<std::string>{name, learner_name})};
}

// Jars and functions are given no seed.
bool try_seeds(const PoolMember& member) {
  return !member.agent.name.empty() && find_agent(member.agent.name).uses_seed &&
         varies_with_seed(member.opponent, member.arenas.p1);
}

}  // namespace

EpisodeOptions::EpisodeOptions(const Catalogue& catalogue, const Venue& venue)
    : game{.characters = {catalogue.league_characters().front(), ""},
           .rules = rules_of_game_in(venue.ice)} {}

EpisodeOptions::EpisodeOptions(const Json& saved, Catalogue& catalogue, const Venue& venue)
    : game(spec_from(saved.at("game"))) {
  set(saved.at("options"), catalogue);
  const Matchup played = matchup(catalogue);
  for (std::size_t i = 0; i < pool.size(); ++i) {
    if (AgentSpec agent = agent_from(saved.at("agents").at(i)); !agent.name.empty())
      use_agent(pool[i], std::move(agent));
    build_arenas(pool[i], played, venue);
    if (const Json& varies = saved.at("varies").at(i); !varies.is_null())
      pool[i].varies = varies.get<bool>();
  }
}

EpisodeOptions EpisodeOptions::with(const Json& changes, Catalogue& catalogue,
                                    const Venue& venue) const {
  EpisodeOptions changed = *this;
  changed.set(changes, catalogue);
  const Matchup played = changed.matchup(catalogue);
  for (PoolMember& member : changed.pool) {
    choose_profile(member, played);
    build_arenas(member, played, venue);
    if (changed.game != game) member.varies.reset();
    if (!member.varies && changed.openings == OpeningRule::when_needed && !changed.rebalance)
      member.varies = try_seeds(member);
  }
  return changed;
}

void EpisodeOptions::set(const Json& changes, const Catalogue& catalogue) {
  Json terms = spec_json(game);
  for (const auto& [key, value] : changes.items()) {
    const std::string text = string_in(changes, key);
    if (key == "opponent") {
      pool.clear();
      for (const Json& member : value)
        pool.push_back({member.at("id"), member.at("weight"), member.at("name")});
    } else if (key == "side") {
      const int choice = position_of(text, side_choices, "side");
      side = choice < 2 ? std::optional(both_sides[choice]) : std::nullopt;
    } else if (key == "character") {
      terms["characters"][0] = value.is_null() ? catalogue.league_characters().front() : text;
    } else if (key == "opponent_character") {
      terms["characters"][1] = value.is_null() ? "" : text;
    } else if (key == "rebalance") {
      if (!value.is_boolean())
        throw InputError("rebalance is True or False, not ", in_quotes(text), ".");
      rebalance = value;
    } else if (key == "delay") {
      if (!value.is_number_integer() || value < 0 || value > most_hidden_frames + 1)
        throw InputError("delay is a whole number of frames from 0 to ", most_hidden_frames + 1,
                         ", not ", in_quotes(text), ".");
      delay = value;
    } else if (key == "openings") {
      openings = static_cast<OpeningRule>(position_of(text, opening_rule_names, "openings"));
    } else {
      terms[key] = value;
    }
  }
  if (pool.empty()) throw InputError("The pool of opponents is empty. Give one or more.");
  game = spec_from(terms);
}

Matchup EpisodeOptions::matchup(Catalogue& catalogue) const {
  GameSpec whole = game;
  if (whole.characters.p2.empty()) whole.characters.p2 = whole.characters.p1;
  return matchup_for(whole, catalogue);
}

Json EpisodeOptions::json() const {
  Json options{{"side", side_choices[side ? static_cast<int>(*side) : 2]},
               {"rebalance", rebalance},
               {"delay", delay},
               {"openings", opening_rule_names[static_cast<int>(openings)]}};
  Json agents = Json::array();
  Json varies = Json::array();
  for (const PoolMember& member : pool) {
    options["opponent"].push_back(
        {{"id", member.id}, {"weight", member.weight}, {"name", member.name}});
    agents.push_back(agent_json(member.agent));
    varies.push_back(member.varies ? Json(*member.varies) : Json());
  }
  return {{"game", spec_json(game)},
          {"options", std::move(options)},
          {"agents", std::move(agents)},
          {"varies", std::move(varies)}};
}

bool EpisodeOptions::has_opening(const PoolMember& opponent) const {
  if (openings != OpeningRule::when_needed) return openings == OpeningRule::always;
  return !rebalance && !opponent.varies.value_or(false);
}

const PoolMember& EpisodeOptions::draw_opponent(Random& random) const {
  if (pool.size() == 1) return pool.front();
  std::vector<double> weights(pool.size());
  std::ranges::transform(pool, weights.begin(), &PoolMember::weight);
  return pool[draw_weighted(weights, random)];
}

}  // namespace icebreaker

#include "harness/jobs/gym/episode_options.hpp"

#include <deque>
#include <set>

#include "agents/portable_math.hpp"
#include "harness/game/referee/stepper.hpp"
#include "harness/game/seats/seat_factory.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr const char* learner_name = "GymAI";
constexpr std::array<std::string_view, 3> side_choices{"p1", "p2", "random"};

PoolMember member_from(const Json& json) {
  PoolMember member{json.at("id"), json.at("weight"), json.at("name")};
  if (json.contains("observation"))
    member.view = View::named(string_in(json, "observation"), string_in(json, "stepping"));
  member.is_pyftg = json.value("pyftg", false);
  return member;
}

Json member_json(const PoolMember& member) {
  Json json{{"id", member.id},
            {"weight", member.weight},
            {"name", member.name},
            {"pyftg", member.is_pyftg}};
  if (member.view)
    json.update(Json{{"observation", member.view->observation_name()},
                     {"stepping", member.view->stepping_name()}});
  return json;
}

void find_member(PoolMember& member, const Venue& venue) {
  if (member.name.empty()) return;
  if (is_speedrunning_opponent(member.name))
    throw InputError("Give 'jar:", member.name,
                     "' for the real jar, or 'sample-mcts' for its stand-in.");
  member.entrant = find_entrant(member.name, venue);
  member.is_restored = false;
}

void require_jar_to_run(const std::string& name, const Venue& venue, RuleSet rules) {
  if (rules_of_game_in(venue.ice) != rules)
    throw InputError("The game in ", venue.ice, " cannot run ", name, " by the rules of ",
                     name_of(rules), ". Leave rules out.");
  if (!fs::exists(resource("java/host")))
    throw InputError("This package was built without a JDK, so it cannot seat ", name,
                     ". Install one, and the package again.");
}

void prepare(PoolMember& member, const Matchup& matchup, const Venue& venue) {
  if (member.entrant.typed.empty()) find_member(member, venue);
  const Entrant& entrant = member.entrant;
  if (entrant.as<JarBot>() != nullptr) require_jar_to_run(member.name, venue, matchup.rules);
  if (entrant.is_native()) {
    const AgentSpec& agent = entrant.profiles().agent_for(matchup.characters.p2.name, false);
    if (member.agent != agent) {
      member.network = policy_play_of(member.agent = agent);
      member.varies.reset();
    }
  }
  const std::string name = member.name.empty() ? learner_name : entrant.shown_name;
  member.shared = {
      std::make_shared<SharedGame>(matchup, PerSide<std::string>{learner_name, name}),
      std::make_shared<SharedGame>(swapped(matchup), PerSide<std::string>{name, learner_name})};
}

class TrialRound {
 public:
  TrialRound(const PoolMember& opponent, std::uint64_t seed)
      : episode_({.shared = opponent.shared.p1, .opponent_seed = seed},
                 opponent.seat(*opponent.shared.p1, Side::p2, {})) {}

  // Plays at least this far, and returns a digest of the keys up to there.
  std::uint64_t digest_of_first(std::size_t frames) {
    const std::vector<PerSide<Key>>& keys = episode_.keys();
    while (!episode_.over() && keys.size() < frames) {
      episode_.take(episode_.side(), actions_.below(action_count));
      worker_.play(episode_);
    }
    std::uint64_t digest = 0;
    for (const PerSide<Key> played : std::span(keys).first(std::min(frames, keys.size())))
      digest = with_keys(digest, played);
    return digest;
  }

 private:
  Episode episode_;
  Stepper::Worker worker_;
  Random actions_{0};
};

// Whether an agent uses its seed depends on its parameters, as with utility:whim=0. So it is tried:
// a few seeds must all give different rounds within seconds, against the same actions.
bool varies_with_seed(const PoolMember& opponent) {
  constexpr std::size_t seeds = 6;
  constexpr int longest_trial = 5 * frames_per_second;
  constexpr int stride = frames_per_second / 2;
  std::deque<TrialRound> rounds;
  while (rounds.size() < seeds) rounds.emplace_back(opponent, derive_seed(0, rounds.size()));
  for (int frames = stride; frames <= longest_trial; frames += stride) {
    std::set<std::uint64_t> digests;
    for (TrialRound& round : rounds) digests.insert(round.digest_of_first(frames));
    if (digests.size() == seeds) return true;
  }
  return false;
}

}  // namespace

std::shared_ptr<Seat> PoolMember::seat(const SharedGame& game, Side side,
                                       const Venue& venue) const {
  return make_seat({.entrant = entrant,
                    .side = side,
                    .character = game.matchup.characters[side].name,
                    .shared = &game,
                    .network = network},
                   venue);
}

EpisodeOptions::EpisodeOptions(const Catalogue& catalogue, const Venue& venue)
    : game{.characters = {catalogue.league_characters().front(), ""},
           .rules = rules_of_game_in(venue.ice)} {}

EpisodeOptions::EpisodeOptions(const Json& saved, Catalogue& catalogue, const Venue& venue)
    : game(spec_from(saved.at("game"))) {
  set(saved.at("options"), catalogue);
  const Matchup played = matchup(catalogue);
  for (std::size_t i = 0; i < pool.size(); ++i) {
    if (const AgentSpec agent = agent_from(saved.at("agents").at(i)); !agent.name.empty()) {
      pool[i].entrant = native_entrant(pool[i].name, {{agent}});
      pool[i].is_restored = true;
    }
    prepare(pool[i], played, venue);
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
    if (member.is_restored && changed.game.characters != game.characters)
      find_member(member, venue);
    prepare(member, played, venue);
    if (changed.game != game) member.varies.reset();
    if (!member.varies && changed.openings == Openings::when_needed && !changed.rebalance)
      member.varies = member.entrant.uses_seed() && varies_with_seed(member);
  }
  return changed;
}

void EpisodeOptions::set(const Json& changes, const Catalogue& catalogue) {
  Json terms = spec_json(game);
  for (const auto& [key, value] : changes.items()) {
    const std::string text = string_in(changes, key);
    if (key == "opponent") {
      pool.clear();
      std::ranges::transform(value, std::back_inserter(pool), member_from);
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
      openings = static_cast<Openings>(position_of(text, opening_names, "openings"));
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
               {"openings", opening_names[static_cast<int>(openings)]}};
  Json agents = Json::array();
  Json varies = Json::array();
  for (const PoolMember& member : pool) {
    options["opponent"].push_back(member_json(member));
    agents.push_back(agent_json(member.agent));
    varies.push_back(member.varies ? Json(*member.varies) : Json());
  }
  return {{"game", spec_json(game)},
          {"options", std::move(options)},
          {"agents", std::move(agents)},
          {"varies", std::move(varies)}};
}

void EpisodeOptions::load_media(const View& view, const Venue& venue) {
  const auto is_needed = [&](Sense sense) {
    return view.sense == sense || std::ranges::any_of(pool, [&](const PoolMember& member) {
             return member.view && member.view->sense == sense;
           });
  };
  const Matchup& played = pool.front().shared.p1->matchup;
  art = is_needed(Sense::screen) ? official_art(played, with_character_folders(venue)) : Art();
  sounds = is_needed(Sense::sound) ? find_design(played, venue) : nullptr;
  // A wrong folder is refused even if nothing uses it.
  if (!sounds && !venue.media.sounds.empty()) find_design(played, venue);
  if (!is_needed(Sense::screen) && !venue.media.art.empty())
    check_art({played.characters.p1.name}, venue);
  rendered_ = std::make_shared<RenderedArt>();
}

const Art& EpisodeOptions::art_to_render(const Venue& venue) const {
  const std::scoped_lock lock(rendered_->mutex);
  std::optional<Art>& known = rendered_->art;
  if (!known) known = art_at_hand(pool.front().shared.p1->matchup, with_character_folders(venue));
  return *known;
}

Venue EpisodeOptions::with_character_folders(Venue venue) const {
  for (const Side each : both_sides) {
    if (const auto folder = character_folder_at(game.characters[each]))
      venue.character_folders.push_back(folder->string());
  }
  return venue;
}

bool EpisodeOptions::has_opening(const PoolMember& opponent) const {
  if (openings != Openings::when_needed) return openings == Openings::always;
  return !rebalance && !opponent.varies.value_or(false);
}

const PoolMember& EpisodeOptions::draw_opponent(Random& random) const {
  if (pool.size() == 1) return pool.front();
  std::vector<double> weights(pool.size());
  std::ranges::transform(pool, weights.begin(), &PoolMember::weight);
  return pool[draw_weighted(weights, random)];
}

}  // namespace icebreaker

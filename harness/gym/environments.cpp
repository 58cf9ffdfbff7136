#include "harness/gym/environments.hpp"

#include "harness/gym/picture.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr const char* learner_name = "GymAI";
constexpr int most_environments = 65'536;
constexpr int most_threads = 1024;
// More rows would make the network no faster, and their games would leave the processor's cache.
constexpr int full_batch = 32;

int count_of(const char* things, const Json& count, int most) {
  if (!count.is_number_integer() || count < 1 || count > most)
    throw InputError("Give from 1 to ", most, " ", things, ", not ", json_text(count), ".");
  return count;
}

}  // namespace

Environments::Environments(const Json& settings)
    : catalogue_(
          {.ice = string_in(settings, "ice"), .characters = string_in(settings, "characters")}),
      record_(settings.value("record", false)),
      slots_(count_of("environments", settings.at("count"), most_environments)),
      desks_(std::min<std::size_t>(
          slots_.size(), count_of("threads", settings.value("threads", Json(1)), most_threads))),
      threads_(static_cast<int>(desks_.size())) {
  constexpr std::array<std::string_view, 3> observations{"data", "present", "display"};
  const std::string_view observation =
      observations[position_of(string_in(settings, "observation"), observations, "observation")];
  display_ = observation == "display";
  interface_ = {observation == "present" ? Observation::present : Observation::data,
                static_cast<Stepping>(
                    position_of(string_in(settings, "stepping"), stepping_names, "stepping"))};
  lineup_.game.rules = rules_of_game_in(string_in(settings, "ice"));
  lineup_.game.characters.p1 = catalogue_.league_characters().front();
  configure(settings.at("episodes"));
}

void Environments::configure(const Json& changes) {
  constexpr std::array<std::string_view, 9> keys{"opponent",           "side",         "character",
                                                 "opponent_character", "rebalance",    "hp",
                                                 "time_mode",          "round_frames", "rules"};
  constexpr std::array<std::string_view, 3> sides{"p1", "p2", "random"};
  Lineup lineup = lineup_;
  Json game = spec_json(lineup.game);
  for (const auto& [typed, value] : changes.items()) {
    const std::string_view key = keys[position_of(typed, keys, "option")];
    const std::string text = string_in(changes, typed);
    if (key == "opponent") {
      if (lower_case(text).starts_with("jar:"))
        throw InputError("The environment has no Java, so it cannot seat ", in_quotes(text),
                         ". The stand-in for MctsAi is sample-mcts.");
      lineup.profiles = find_profiles(text);
    } else if (key == "side") {
      const int side = position_of(text, sides, "side");
      lineup.side = side < 2 ? std::optional(both_sides[side]) : std::nullopt;
    } else if (key == "character") {
      game["characters"][0] = value.is_null() ? catalogue_.league_characters().front() : text;
    } else if (key == "opponent_character") {
      game["characters"][1] = value.is_null() ? "" : text;
    } else if (key == "rebalance") {
      if (!value.is_boolean())
        throw InputError("rebalance is True or False, not ", in_quotes(text), ".");
      lineup.rebalance = value;
    } else {
      game[std::string(key)] = value;
    }
  }
  lineup.game = spec_from(game);
  GameSpec whole = lineup.game;
  if (whole.characters.p2.empty()) whole.characters.p2 = whole.characters.p1;
  const Matchup matchup = matchup_for(whole, catalogue_);
  const AgentSpec& general = lineup.profiles.general.agent;
  const AgentSpec& agent =
      choose_agent(general, lineup.profiles.by_league, matchup.characters.p2.name, false);
  if (lineup.agent != agent) {
    lineup.agent = agent;
    lineup.opponent = {[agent](std::uint64_t seed) { return make_agent(agent, seed); },
                       policy_play_of(agent)};
  }
  const std::string name(find_agent(general.name).shown_name);
  lineup.arenas = {
      std::make_shared<Arena>(matchup, PerSide<std::string>{learner_name, name}),
      std::make_shared<Arena>(swapped(matchup), PerSide<std::string>{name, learner_name})};
  lineup_ = std::move(lineup);
  for (Desk& desk : desks_) desk = {};  // Its batches may be for a policy that is no more.
}

Json Environments::description() const {
  Json actions = Json::array();
  for (const Action action : gym_actions) actions.push_back(name_of(action));
  return {
      {"shape", display_ ? Json{display_shape.height, display_shape.width, display_shape.channels}
                         : Json::array({size_of(interface_.observation)})},
      {"observation",
       display_ ? "display-1" : observation_names[static_cast<int>(interface_.observation)]},
      {"stepping", stepping_names[static_cast<int>(interface_.stepping)]},
      {"character", lineup_.arenas.p1->matchup.characters.p1.name},
      {"rules", name_of(lineup_.game.rules)},
      {"actions", std::move(actions)},
      {"warnings", stale_bots_in(lineup_.profiles)}};
}

void Environments::begin_episode(Slot& slot) const {
  const Side side = lineup_.side.value_or(slot.random.pick(both_sides));
  std::shared_ptr<const Arena> arena = lineup_.arenas[side];
  const std::uint64_t variant = slot.random.next();
  if (lineup_.rebalance)
    arena = std::make_shared<Arena>(rebalanced(arena->matchup, variant), arena->game.agent_names);
  slot.episode = std::make_unique<Episode>(
      Episode::Setup{.arena = std::move(arena),
                     .side = side,
                     .interface = interface_,
                     .delayed_rewards = !display_ && interface_.observation == Observation::data,
                     .record = record_,
                     .opponent_seed = slot.random.next()},
      lineup_.opponent);
}

template <class Start>
void Environments::play(int first, int end, Desk& desk, const IcebreakerGymOutputs& outputs,
                        Start start) {
  const auto finishes = [&](int index) {
    Episode& running = *slots_[index].episode;
    if (!running.play_on(desk.queue)) return false;
    write(index, running.collect_reward(), outputs);
    return true;
  };
  desk.queue.clear();  // A fault may have left it in use.
  desk.waiting.clear();
  for (int index = first; index < end || !desk.waiting.empty();) {
    for (; index < end && desk.queue.size() < full_batch; ++index) {
      if (index + 2 < end) slots_[index + 2].episode->prefetch_step();
      start(index);
      if (!finishes(index)) desk.waiting.push_back(index);
    }
    desk.queue.answer();
    std::erase_if(desk.waiting, finishes);
  }
}

void Environments::reset(int index, std::optional<std::uint64_t> seed,
                         const IcebreakerGymOutputs& outputs) {
  Slot& slot = slots_.at(index);
  if (seed) slot.random = Random(*seed);
  play(index, index + 1, desks_.front(), outputs, [&](int /*index*/) { begin_episode(slot); });
}

void Environments::step(const std::int64_t* actions, const IcebreakerGymOutputs& outputs) {
  const int count = static_cast<int>(slots_.size());
  for (int index = 0; index < count; ++index) {
    if (!slots_[index].episode) throw InputError("Call reset() before step().");
    if (actions[index] < 0 || actions[index] >= action_count)
      throw InputError("There is no action ", actions[index], ". Give one from 0 to ",
                       action_count - 1, ".");
  }
  const auto start = [&](int index) {
    Slot& slot = slots_[index];
    slot.episode->over() ? begin_episode(slot)
                         : slot.episode->take(static_cast<int>(actions[index]));
  };
  const int shares = static_cast<int>(desks_.size());
  threads_.run([&](int share) {
    play(share * count / shares, (share + 1) * count / shares, desks_[share], outputs, start);
  });
}

void Environments::observe(const IcebreakerGymOutputs& outputs) const {
  for (int index = 0; index < std::ssize(slots_); ++index) {
    if (slots_[index].episode) write(index, 0, outputs);
  }
}

const Episode& Environments::episode(int index) const {
  if (!slots_.at(index).episode) throw InputError("Call reset() first.");
  return *slots_[index].episode;
}

void Environments::write(int index, int reward, const IcebreakerGymOutputs& outputs) const {
  const Episode& episode = *slots_[index].episode;
  const auto row = [index](auto* rows, std::size_t size) {
    return std::span(rows + index * size, size);
  };
  const Side side = episode.side();
  if (display_) {
    draw_fight(episode.present(), episode.matchup(), side, display_shape,
               row(static_cast<std::uint8_t*>(outputs.observations), display_shape.size()));
  } else {
    episode.encode(row(static_cast<float*>(outputs.observations), size_of(interface_.observation)));
  }
  std::ranges::copy(display_ ? episode.present_mask() : episode.mask(),
                    row(outputs.masks, action_count).begin());
  const RoundResult seen = result_of(episode.rewarded(), episode.matchup());
  const bool knocked_out = episode.matchup().knockouts && std::min(seen.hp.p1, seen.hp.p2) == 0;
  const std::array<std::int32_t, ICEBREAKER_GYM_FACTS> facts{reward,
                                                             !episode.over() ? 0
                                                             : knocked_out   ? 2
                                                                             : 1,
                                                             seen.hp[side],
                                                             seen.hp[other(side)],
                                                             episode.present().frame,
                                                             static_cast<int>(side)};
  std::ranges::copy(facts, row(outputs.facts, facts.size()).begin());
}

}  // namespace icebreaker

#include "harness/gym/environments.hpp"

#include "harness/gym/picture.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int most_environments = 65'536;

int count_in(const Json& settings) {
  const Json& count = settings.at("count");
  if (!count.is_number_integer() || count < 1 || count > most_environments)
    throw InputError("Give from 1 to ", most_environments, " environments, not ", json_text(count),
                     ".");
  return count;
}

}  // namespace

Environments::Environments(const Json& settings)
    : catalogue_(
          {.ice = string_in(settings, "ice"), .characters = string_in(settings, "characters")}),
      record_(settings.value("record", false)),
      slots_(count_in(settings)) {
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
      lineup.opponent = find_profiles(text);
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
  lineup.matchup = matchup_for(whole, catalogue_);
  lineup_ = std::move(lineup);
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
      {"character", lineup_.matchup.characters.p1.name},
      {"rules", name_of(lineup_.game.rules)},
      {"actions", std::move(actions)},
      {"warnings", stale_bots_in(lineup_.opponent)}};
}

void Environments::begin_episode(Slot& slot) {
  Episode::Setup setup;
  setup.side = lineup_.side.value_or(slot.random.pick(both_sides));
  setup.interface = interface_;
  setup.delayed_rewards = !display_ && interface_.observation == Observation::data;
  setup.record = record_;
  setup.opponent_name = find_agent(lineup_.opponent.general.agent.name).shown_name;
  setup.matchup = setup.side == Side::p1 ? lineup_.matchup : swapped(lineup_.matchup);
  const std::uint64_t variant = slot.random.next();
  if (lineup_.rebalance) setup.matchup = rebalanced(std::move(setup.matchup), variant);
  const AgentSpec& opponent =
      choose_agent(lineup_.opponent.general.agent, lineup_.opponent.by_league,
                   setup.matchup.characters[other(setup.side)].name, false);
  setup.opponent_seed = slot.random.next();
  slot.episode = std::make_unique<Episode>(
      std::move(setup), [&opponent](std::uint64_t seed) { return make_agent(opponent, seed); });
}

void Environments::reset(int index, std::optional<std::uint64_t> seed,
                         const IcebreakerGymOutputs& outputs) {
  Slot& slot = slots_.at(index);
  if (seed) slot.random = Random(*seed);
  begin_episode(slot);
  write(index, 0, outputs);
}

void Environments::step(const std::int64_t* actions, const IcebreakerGymOutputs& outputs) {
  const int count = static_cast<int>(slots_.size());
  for (int index = 0; index < count; ++index) {
    if (!slots_[index].episode) throw InputError("Call reset() before step().");
    if (actions[index] < 0 || actions[index] >= action_count)
      throw InputError("There is no action ", actions[index], ". Give one from 0 to ",
                       action_count - 1, ".");
  }
  for (int index = 0; index < count; ++index) {
    Episode& running = *slots_[index].episode;
    if (running.over()) {
      reset(index, std::nullopt, outputs);
    } else {
      write(index, running.step(static_cast<int>(actions[index])), outputs);
    }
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
  std::ranges::copy(
      display_ ? mask_for(episode.present().fighters[side], episode.matchup().characters[side])
               : episode.mask(),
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

#include "harness/sdk/icebreaker/testing.hpp"

#include <utility>

#include "harness/game/analysis/advice.hpp"
#include "harness/game/analysis/replay_check.hpp"
#include "harness/game/referee/delay_line.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "harness/game/referee/referee.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "simulator/error.hpp"
#include "simulator/staging.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

Venue users_venue(std::string_view characters = {}) {
  const char* home = std::getenv("FIGHTINGICE_HOME");
  return {.ice = home == nullptr ? "" : home, .characters = to_text(characters)};
}

// A test of a bundled character should not depend on the user's game being in order.
Character test_character(std::string_view name) {
  Catalogue bundled({});
  if (bundled.has(name) || character_folder_at(name)) return bundled.load(to_text(name));
  return Catalogue(users_venue()).load(to_text(name));
}

}  // namespace

std::vector<RoundResult> play_test_game(std::string_view p1, std::string_view p2,
                                        std::string_view character, std::uint64_t seed,
                                        const char* share) {
  use_resources_in(share);
  const Character data = test_character(character);
  const PerSide<ProfileSet> profiles{find_profiles(p1), find_profiles(p2)};
  const auto name = [&](Side side) {
    return to_text(find_agent(profiles[side].general.agent.name).shown_name);
  };
  const auto seat = [&](Side side) {
    const AgentSpec& agent =
        profiles[side].agent_for(data.name, is_speedrunning_opponent(name(other(side))));
    return NativeSeat([&agent](std::uint64_t own_seed) { return make_agent(agent, own_seed); });
  };
  NativeSeat first = seat(Side::p1);
  NativeSeat second = seat(Side::p2);
  const GameResult result =
      play_game({{{data, data}}, {name(Side::p1), name(Side::p2)}, seed}, {&first, &second});
  if (result.fault) throw InputError(name(result.fault->side), " ", result.fault->cause);
  return result.rounds;
}

TestScene::TestScene(std::string_view p1, std::string_view p2, const char* share) {
  use_resources_in(share);
  matchup.characters = {test_character(p1), test_character(p2.empty() ? p1 : p2)};
  constexpr int usual_distance = 200;
  state = standing(matchup, usual_distance);
}

TestScene TestScene::from_replay(std::string_view file, int frame, std::string_view characters,
                                 const char* share) {
  TestScene scene("FLOE", {}, share);
  const Venue venue = users_venue(characters);
  Catalogue catalogue(venue);
  const OpenedReplay opened =
      open_replay(file, catalogue, {.likelier_rules = rules_of_game_in(venue.ice)});
  scene.matchup = opened.matchup;
  int number = 0;
  const Verdict verdict = verify(opened.replay, opened.matchup, [&](const State& present) {
    if (number++ == frame) scene.state = present;
  });
  if (frame < 0 || frame >= verdict.matching_frames)
    throw InputError("Frame ", frame, " cannot be taken from ", file, ": ",
                     verdict_text(opened, verdict));
  return scene;
}

TestScene& TestScene::apart(int distance) {
  const State before = std::exchange(state, standing(matchup, distance));
  state.frame = before.frame;
  for (const Side side : both_sides) {
    state.fighters[side].hp = before.fighters[side].hp;
    state.fighters[side].energy = before.fighters[side].energy;
  }
  return *this;
}

TestScene& TestScene::begin(Side side, Action action) {
  begin_action(state, matchup, side, action);
  return *this;
}

TestScene& TestScene::wait(int frames) {
  for (int frame = 0; frame < frames && !round_over(state, matchup); ++frame)
    step(state, matchup, {key::none, key::none});
  return *this;
}

std::optional<Action> TestScene::answer(std::string_view agent, Side side,
                                        std::uint64_t seed) const {
  const ProfileSet profiles = find_profiles(agent);
  const AgentSpec& spec = profiles.agent_for(matchup.characters[side].name, false);
  PerSide<std::string> names{"Test", "Test"};
  names[side] = find_agent(spec.name).shown_name;
  try {
    const std::optional<AdvisedMove> advised =
        ask_for_move(spec, game_data_for(matchup, names), matchup, state, side, seed);
    return advised ? std::optional(advised->move) : std::nullopt;
  } catch (const SeatFault& stopped) {
    throw InputError(names[side], " ", stopped.fault.cause);
  }
}

}  // namespace icebreaker

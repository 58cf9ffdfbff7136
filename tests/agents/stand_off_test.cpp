#include "agents/icebreaker/network/stall_penalty.hpp"
#include "agents/neural/policy.hpp"
#include "simulator/staging.hpp"
#include "simulator/text/text.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

AgentSpec always(std::string_view action) {
  AgentSpec spec = agent_named("chain");
  spec.set("program",
           NamedText{"waiting.json",
                     concat(R"({"format": "icebreaker-chain", "version": 1, "cells": ["do )",
                            action, R"("]})")});
  return spec;
}

// The champion, with a network that is sure that it should walk up and guard.
AgentSpec timid(const std::string& options) {
  AgentSpec spec = agent_named("icebreaker:simulations=24,gumbel_scale=0" + options);
  Weights weights = parse_weights(*spec.files.at("weights"));
  Layer& last = weights.layers.back();
  std::ranges::fill(last.weights, 0);
  std::ranges::fill(last.biases, 0);
  for (const Action liked :
       {Action::forward_walk, Action::stand, Action::stand_guard, Action::crouch_guard})
    last.biases[std::ranges::find(gym_actions, liked) - gym_actions.begin()] = 20;
  spec.set("weights", NamedText{"timid.net", weights_bytes(weights)});
  return spec;
}

TEST(StallPenalty, GrowsWithAStandOffUnlessWeLead) {
  const Matchup matchup = mirror();
  StallPenalty stall_penalty(matchup, Side::p1, 2);
  State state = standing(matchup, 330);
  const auto cost_at_second = [&](int second) {
    state.frame = second * frames_per_second;
    stall_penalty.observe(state);
    return stall_penalty.cost_of_distance(state);
  };
  EXPECT_EQ(cost_at_second(6), 0);
  EXPECT_NEAR(cost_at_second(9), 12, 0.1);
  EXPECT_EQ(stall_penalty.cost_of_distance(standing(matchup, 100)), 0);
  state.fighters.p1.hp -= 10;
  EXPECT_EQ(cost_at_second(10), 0) << "a hit ends the stand-off";
  EXPECT_GT(cost_at_second(20), 0);
  EXPECT_EQ(cost_at_second(1), 0) << "and so does a new round";
  state.fighters.p2.hp -= 20;
  cost_at_second(2);
  EXPECT_EQ(cost_at_second(50), 0);
}

TEST(StandOff, IsEndedByTheTimersThoughTheNetworkOnlyWaits) {
  const Matchup matchup = short_rounds(mirror(), 20 * frames_per_second);
  const auto rounds = [&](const std::string& options, std::string_view action) {
    return play_agents({timid(options), always(action)}, matchup, 1).result.rounds;
  };
  for (const std::string_view action : {"STAND", "CROUCH_GUARD"}) {
    for (const RoundResult& round : rounds(",stall_penalty=1,probe_seconds=10", action))
      EXPECT_GT(round.hp.p1, round.hp.p2) << action;
  }
  for (const RoundResult& round : rounds("", "STAND")) EXPECT_EQ(round.hp.p1, round.hp.p2);
}

TEST(StandOff, TheChampionWinsAShortRoundFromBehindAgainstOneWhoPressesNothing) {
  for (const char* name : {"FLOE", "SLEET", "BERG"}) {
    Matchup matchup = short_rounds(mirror(name), 9 * frames_per_second);
    matchup.start_hp = {400, 430};
    for (const RoundResult& round :
         play_agents({agent_named("icebreaker"), always("STAND")}, matchup, 1).result.rounds)
      EXPECT_EQ(round.winner(), Side::p1) << name;
  }
}

TEST(StandOff, NoRoundOnZenIsDrawnAgainstAGuard) {
  NEEDS_OFFICIAL_GAME();
  const Character zen = load_character(official_game() / "data/characters/ZEN");
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    for (const RoundResult& round :
         play_agents({agent_named("icebreaker"), always("CROUCH_GUARD")}, {{zen, zen}}, seed)
             .result.rounds)
      EXPECT_GT(round.hp.p1, round.hp.p2);
  }
}

}  // namespace
}  // namespace icebreaker

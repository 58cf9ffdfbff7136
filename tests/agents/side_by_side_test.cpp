#include "agents/icebreaker/icebreaker.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "harness/game/referee/stepper.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

NativeSeat::Factory maker_of(const std::string& typed) {
  return [spec = agent_named(typed)](std::uint64_t seed) { return make_agent(spec, seed); };
}

// How many rollouts the champion plays on each frame of a round against fsm.
std::vector<std::int64_t> rollouts_by_frame() {
  const SharedGame shared(short_rounds(mirror(), 500), {});
  const Agent* champion = nullptr;
  NativeSeat ours([&](std::uint64_t seed) {
    std::unique_ptr<Agent> agent = maker_of("icebreaker")(seed);
    champion = agent.get();
    return agent;
  });
  NativeSeat theirs(maker_of("fsm"));
  ours.begin_game(shared.game, shared.matchup, Side::p1, 1);
  theirs.begin_game(shared.game, shared.matchup, Side::p2, 2);
  std::vector<std::int64_t> counts;
  std::int64_t before = 0;
  for (Round round(shared.matchup, {&ours, &theirs}, {}); !round.over();) {
    round.step();
    counts.push_back(effort_of(*champion).rollouts - before);
    before += counts.back();
  }
  return counts;
}

TEST(NetworkSearch, SpreadsMostChoicesOverSeveralFramesByPondering) {
  const auto frames_with = [](const std::vector<std::int64_t>& counts, int low, int high) {
    return std::ranges::count_if(counts, [&](auto count) { return count >= low && count <= high; });
  };
  constexpr int budget = 96;
  const std::vector<std::int64_t> counts = rollouts_by_frame();
  EXPECT_GT(frames_with(counts, 1, budget / 2), 4 * frames_with(counts, budget / 2 + 1, budget));
  EXPECT_GT(frames_with(counts, 1, budget / 2), 20);
  EXPECT_EQ(std::ranges::max(counts), budget)
      << "a choice that was not foreseen gets it all at once";
}

// A round against fsm, by the policy's agent or by a seat that waits for a queue.
struct Duel {
  Duel(const SharedGame& shared, const std::string& policy, std::uint64_t seed, bool queued)
      : agent(maker_of(policy)),
        seat(shared, Side::p2, policy_play_of(agent_named(policy)).value_or(PolicyPlay{})),
        opponent(maker_of("fsm")) {
    Seat& player = queued ? static_cast<Seat&>(seat) : agent;
    opponent.begin_game(shared.game, shared.matchup, Side::p1, seed);
    player.begin_game(shared.game, shared.matchup, Side::p2, seed);
    round = std::make_unique<SteppedRound>(shared, PerSide<Seat*>{&opponent, &player},
                                           SteppedRound::Setup{{.result = &result}});
  }

  NativeSeat agent;
  PolicySeat seat;
  NativeSeat opponent;
  GameResult result;
  std::unique_ptr<SteppedRound> round;
};

TEST(PolicySeats, PlayTogetherAsTheirAgentsDoAlone) {
  const SharedGame shared(short_rounds({{bundled("SLEET"), bundled("BERG")}}, 700), {});
  const std::array policies{"ppo", "ppo", "sac", "ppo:temperature=0.5", "sac:mask=on"};
  std::deque<Duel> duels;
  for (const char* policy : policies) duels.emplace_back(shared, policy, duels.size(), true);
  Stepper::Worker worker;
  worker.play(
      {0, static_cast<int>(duels.size())}, [](int) { return true; },
      [&](int duel, StepQueue& queue) { return duels[duel].round->play_on(queue); });
  for (std::size_t i = 0; i < duels.size(); ++i) {
    Duel alone(shared, policies[i], i, false);
    worker.play(*alone.round);
    EXPECT_EQ(duels[i].result.digest, alone.result.digest) << policies[i];
  }
  EXPECT_NE(duels[0].result.digest, duels[1].result.digest);
  EXPECT_FALSE(policy_play_of(agent_named("icebreaker")));
}

}  // namespace
}  // namespace icebreaker

#include "agents/icebreaker/icebreaker.hpp"
#include "harness/referee/native_seat.hpp"
#include "harness/referee/policy_seat.hpp"
#include "harness/referee/round.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

NativeSeat::Factory maker_of(const std::string& typed) {
  return [spec = agent_named(typed)](std::uint64_t seed) { return make_agent(spec, seed); };
}

// How many rollouts the race plays on each frame of a round against fsm. The first champion has no
// routes to take choices from it.
std::vector<std::int64_t> rollouts_by_frame(const std::string& settings) {
  const Arena arena(short_rounds(mirror(), 500), {});
  const Agent* champion = nullptr;
  NativeSeat ours([&](std::uint64_t seed) {
    std::unique_ptr<Agent> agent = maker_of(concat(source_path("aiData/icebreaker/first").string(),
                                                   ":simulations=64,", settings))(seed);
    champion = agent.get();
    return agent;
  });
  NativeSeat theirs(maker_of("fsm"));
  ours.begin_game(arena.game, arena.matchup, Side::p1, 1);
  theirs.begin_game(arena.game, arena.matchup, Side::p2, 2);
  std::vector<std::int64_t> counts;
  std::int64_t before = 0;
  for (Round round(arena.matchup, {&ours, &theirs}, {}); !round.over();) {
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
  const std::vector<std::int64_t> at_once = rollouts_by_frame("side_by_side=32,ponder_frames=0");
  const std::vector<std::int64_t> pondered = rollouts_by_frame("side_by_side=32,ponder_frames=3");
  EXPECT_GT(frames_with(at_once, 33, 64), 3 * frames_with(at_once, 1, 32));
  EXPECT_GT(frames_with(pondered, 1, 32), 4 * frames_with(pondered, 33, 64));
  EXPECT_GT(frames_with(pondered, 1, 16), 2 * frames_with(at_once, 33, 64));
  EXPECT_LE(std::ranges::max(pondered), 64);
}

TEST(NetworkSearch, PlaysItsWholeBudgetAtAnyWidth) {
  for (const char* width : {"1", "5", "128"})
    EXPECT_EQ(std::ranges::max(rollouts_by_frame(concat("ponder_frames=0,side_by_side=", width))),
              64);
}

// A round against fsm, by the policy's agent or by a seat that waits for a queue.
struct Duel {
  Duel(const Arena& arena, const std::string& policy, std::uint64_t seed, bool queued)
      : agent(maker_of(policy)),
        seat(arena, Side::p2, policy_play_of(agent_named(policy)).value_or(PolicyPlay{})),
        opponent(maker_of("fsm")) {
    Seat& player = queued ? static_cast<Seat&>(seat) : agent;
    opponent.begin_game(arena.game, arena.matchup, Side::p1, seed);
    player.begin_game(arena.game, arena.matchup, Side::p2, seed);
    round = std::make_unique<Round>(arena.matchup, PerSide<Seat*>{&opponent, &player},
                                    Round::Setup{.result = &result});
  }

  NativeSeat agent;
  PolicySeat seat;
  NativeSeat opponent;
  GameResult result;
  std::unique_ptr<Round> round;
};

TEST(PolicySeats, PlayTogetherAsTheirAgentsDoAlone) {
  const Arena arena(short_rounds({{bundled("SLEET"), bundled("BERG")}}, 700), {});
  const std::array policies{"ppo", "ppo", "sac", "ppo:temperature=0.5", "sac:mask=on"};
  std::deque<Duel> duels;
  for (const char* policy : policies) duels.emplace_back(arena, policy, duels.size(), true);
  ChoiceQueue queue;
  do {
    queue.answer();
    for (Duel& duel : duels) {
      while (!duel.round->over() && !duel.seat.waits()) duel.round->step();
      if (duel.seat.waits()) queue.add(duel.seat);
    }
  } while (queue.size() > 0);
  for (std::size_t i = 0; i < duels.size(); ++i) {
    Duel alone(arena, policies[i], i, false);
    while (!alone.round->over()) alone.round->step();
    EXPECT_EQ(duels[i].result.digest, alone.result.digest) << policies[i];
  }
  EXPECT_NE(duels[0].result.digest, duels[1].result.digest);
  EXPECT_FALSE(policy_play_of(agent_named("icebreaker")));
}

}  // namespace
}  // namespace icebreaker

// Deadlines are given clocks that load does not move.
#include <ctime>
#include <set>

#include "simulator/step.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

using std::chrono::nanoseconds;

using Moment = Deadline::Clock::time_point;

Moment processor_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return Moment(std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec));
}

template <class Work>
nanoseconds processor_time_of(Work work) {
  const Moment start = processor_time();
  work();
  return processor_time() - start;
}

// A few milliseconds, by the speed of this machine.
nanoseconds time_of_many_steps(const Matchup& matchup) {
  return processor_time_of([&] {
    for (int round = 0; round < 40; ++round) {
      State state = standing(matchup, 120);
      while (!round_over(state, matchup)) step(state, matchup, {});
    }
  });
}

// The third longest, since a stall of the whole machine can be charged to any one call.
nanoseconds long_decision(const AgentSpec& spec, const Matchup& matchup, nanoseconds allowed) {
  const std::unique_ptr<Agent> agent = make_agent(spec, 1);
  agent->initialize({matchup, {}}, Side::p1);
  FrameData frame{.empty = false,
                  .sprites = {matchup.characters.p1.sprite, matchup.characters.p2.sprite},
                  .state = standing(matchup, 120)};
  std::vector<nanoseconds> times;
  for (frame.state.frame = 1; frame.state.frame <= 60; ++frame.state.frame) {
    agent->get_information(frame, true);
    times.push_back(
        processor_time_of([&] { agent->processing(Deadline(allowed, processor_time)); }));
    agent->input();
  }
  std::ranges::sort(times, std::greater());
  return times[2];
}

class Searches : public testing::TestWithParam<std::string> {};

// At their largest, the budgets take tens of deadlines or more.
TEST_P(Searches, StopAtTheirDeadlineWhateverTheirBudget) {
  const std::set<std::string> budgets{"playouts", "generations", "simulations"};
  const AgentSpec usual = agent_named(GetParam());
  AgentSpec greedy = usual;
  for (const Parameter& parameter : parameters_of(usual)) {
    if (budgets.contains(parameter.name)) greedy.set(parameter.name, to_text(parameter.range.high));
  }
  ASSERT_NE(greedy, usual) << "it has no budget by these names";
  const Matchup matchup = mirror();
  const nanoseconds allowed = time_of_many_steps(matchup);
  const nanoseconds unavoidable = long_decision(usual, matchup, {});
  EXPECT_LT(long_decision(greedy, matchup, allowed).count(), 2 * (allowed + unavoidable).count());
}

INSTANTIATE_TEST_SUITE_P(Each, Searches,
                         testing::Values("icebreaker", "plans", "icebreaker:style=speedrunning",
                                         "mcts", "sample-mcts", "rhea", "minimax"),
                         [](const auto& test) { return test_name(test.param); });

}  // namespace
}  // namespace icebreaker

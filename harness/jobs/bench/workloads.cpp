#include "harness/jobs/bench/workloads.hpp"

#include "agents/icebreaker/icebreaker.hpp"
#include "harness/base/support/interrupt.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "harness/jobs/gym/environments.hpp"
#include "harness/jobs/learning/ppo.hpp"
#include "simulator/batch/batch.hpp"

namespace icebreaker {
namespace {

// Repeats `work` for this long, and at least once. Returns the sum of its results, a second.
template <class Work>
double rate_of(double seconds, Work work) {
  const auto began = std::chrono::steady_clock::now();
  for (double total = 0;;) {
    throw_if_interrupted();
    total += static_cast<double>(work());
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    if (taken.count() >= seconds) return total / taken.count();
  }
}

AgentSpec shipped(const std::string& name) { return find_profiles(name).general.agent; }

std::vector<Matrix> batches_of(const Rounds& rounds, int rows) {
  constexpr int wanted = 1024;
  std::vector<Matrix> batches;
  for (const Trajectory& round : rounds) {
    for (std::size_t step = 0; step < round.steps.size(); ++step) {
      if (batches.empty() || batches.back().rows() == rows) {
        if (std::ssize(batches) * rows >= wanted) return batches;
        batches.emplace_back();
      }
      Matrix& batch = batches.back();
      batch.reshape(batch.rows() + 1, static_cast<int>(round.observation(step).size()));
      std::ranges::copy(round.observation(step), batch[batch.rows() - 1].begin());
    }
  }
  return batches;
}

double multiply_adds_each(const Network& network, const std::vector<Matrix>& batches) {
  Network::Scratch scratch;
  double total = 0;
  double rows = 0;
  for (const Matrix& batch : batches) {
    rows += network.forward(batch, scratch).rows();
    for (const Network::Stage& stage : scratch.stages)
      total += static_cast<double>(stage.inputs.starts.back()) * stage.outputs.columns();
  }
  return total / std::max(rows, 1.0);
}

}  // namespace

std::vector<NetworkSpeed> measure_network(const Matchup& matchup,
                                          const std::vector<InstructionSet>& sets,
                                          double seconds_each) {
  constexpr int spins = 100'000;
  const TrainingPlayer player =
      TrainingPlayer::of(parse_weights(*shipped("ppo").files.at("weights")), true);
  const Rounds rounds =
      play_training_games(std::vector<TrainingGame>{{player, player, matchup, 1}}).front();
  const std::vector<Matrix> together = batches_of(rounds, Batch::size);
  const std::vector<Matrix> singly = batches_of(rounds, 1);
  std::vector<NetworkSpeed> speeds;
  for (const InstructionSet set : sets) {
    const Network network(player.weights->layers, set);
    Network::Scratch scratch;
    const auto rate_on = [&](const std::vector<Matrix>& batches) {
      return rate_of(seconds_each / 3, [&] {
        int rows = 0;
        for (const Matrix& batch : batches) rows += network.forward(batch, scratch).rows();
        return rows;
      });
    };
    const double rate = rate_on(together);
    speeds.push_back({rate, rate_on(singly), rate * multiply_adds_each(network, together),
                      rate_of(seconds_each / 3, [&] { return network.kernels().spin(spins); })});
  }
  return speeds;
}

SearchSpeed measure_search(const Matchup& matchup, double seconds) {
  const Agent* champion = nullptr;
  NativeSeat ours([&](std::uint64_t seed) {
    std::unique_ptr<Agent> agent = make_agent(shipped("icebreaker"), seed);
    champion = agent.get();
    return agent;
  });
  NativeSeat theirs([](std::uint64_t seed) { return make_agent(shipped("ppo"), seed); }, "ppo",
                    NativeSeat::Timing::off);
  const GameData game = game_data_for(matchup, {"Icebreaker", "PPO"});
  ours.begin_game(game, matchup, Side::p1, 1);
  theirs.begin_game(game, matchup, Side::p2, 2);
  GameResult result;
  std::unique_ptr<Round> round;
  double thought = 0;
  rate_of(seconds, [&] {
    if (!round || round->over())
      round = std::make_unique<Round>(matchup, PerSide<Seat*>{&ours, &theirs},
                                      Round::Setup{.result = &result});
    for (int frame = 0; frame < frames_per_second && !round->over(); ++frame) {
      round->step();
      thought +=
          std::chrono::duration<double>(ours.answer().thought.value_or(std::chrono::seconds()))
              .count();
    }
    return 0;
  });
  const SearchEffort effort = effort_of(*champion);
  return {static_cast<double>(effort.rollouts) / thought,
          static_cast<double>(effort.evaluations) / thought,
          result.effort.p1.thinking.percentile_ms(0.99)};
}

double measure_fixed_point_peak(InstructionSet set, double seconds) {
  constexpr int spins = 100'000;
  return rate_of(seconds, [&] { return learning_kernels(set).spin(spins); });
}

TrainerSpeed measure_trainer(const Matchup& matchup, const TrainerKind& kind, int threads,
                             double seconds) {
  TrainingSetup setup{.matchups = {matchup}, .self_play = true, .seed = 1, .workers = {threads}};
  if (kind.network != nullptr) setup.start = parse_weights(read_data_file(kind.network));
  Parameters parameters("train ppo", parse_values(concat("pool_share=0,", kind.settings)));
  const std::unique_ptr<Trainer> trainer = make_ppo_trainer(setup, PpoSettings(parameters));
  Curves curves;
  Random random(1);
  std::int64_t steps = 0;
  const double rate = rate_of(seconds, [&] {
    const std::int64_t more = trainer->advance({.seed = random.next()}, curves);
    steps += more;
    return more;
  });
  const double taken = static_cast<double>(steps) / rate;
  const TrainingCosts costs = trainer->costs();
  const auto updates = static_cast<double>(costs.gradient_steps);
  return {rate,
          static_cast<double>(costs.multiply_adds) / taken,
          1 - costs.team.shared_time.count() / taken,
          static_cast<double>(costs.team.summed_bytes) / updates,
          static_cast<double>(costs.team.sums) / updates,
          updates / taken};
}

double measure_environments(const Venue& venue, const GameSpec& game, const EnvironmentKind& kind,
                            int threads, double seconds) {
  const Json opponent{{"id", 0}, {"weight", 1}, {"name", kind.opponent}};
  Environments environments({{"count", timed_environments},
                             {"observation", kind.observation},
                             {"stepping", kind.stepping},
                             {"threads", threads},
                             {"ice", venue.ice},
                             {"characters", venue.characters}},
                            {{"opponent", Json::array({opponent})},
                             {"character", game.characters.p1},
                             {"rules", name_of(game.rules)}});
  std::vector<float> observations(timed_environments * environments.observation_bytes() /
                                  sizeof(float));
  std::vector<std::uint8_t> masks(std::size_t{timed_environments} * action_count);
  std::vector<Environments::Facts> facts(timed_environments);
  const Environments::Rows outputs{observations.data(), masks.data(), facts.data()};
  for (int index = 0; index < timed_environments; ++index)
    environments.reset(index, index, std::nullopt, outputs);
  // Each step takes its actions from a random place in these.
  constexpr int places = 4096;
  std::vector<std::int64_t> actions(timed_environments + places);
  std::vector<int> reached(timed_environments);
  Random random(1);
  for (std::int64_t& action : actions) action = random.below(action_count);
  return rate_of(seconds, [&] {
    environments.step(&actions[random.below(places)], outputs);
    int frames = 0;
    for (int index = 0; index < timed_environments; ++index)
      frames += std::max(0, facts[index].frame - std::exchange(reached[index], facts[index].frame));
    return frames;
  });
}

}  // namespace icebreaker

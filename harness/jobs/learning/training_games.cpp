#include "harness/jobs/learning/training_games.hpp"

#include <map>
#include <utility>

#include "harness/game/referee/real_time_seat.hpp"
#include "harness/game/referee/stepper.hpp"
#include "harness/game/seats/seat_factory.hpp"
#include "harness/jobs/learning/arithmetic/backpropagation.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// Writes down one side's steps, and what came of each.
class TrajectoryRecorder {
 public:
  explicit TrajectoryRecorder(Side side) : side_(side) {}

  void add(const Decision& decision, const RoundResult& standing) {
    constexpr std::size_t usual_steps = 512;
    if (round_.steps.empty())
      round_.observations.reserve(usual_steps * decision.observation.size());
    end_step(standing);
    round_.steps.push_back({decision.mask, decision.action, decision.chance, decision.value,
                            standing.frames, decision.is_taught});
    round_.observations.insert(round_.observations.end(), decision.observation.begin(),
                               decision.observation.end());
  }

  void end_round(const RoundResult& result) {
    end_step(result);
    round_.margin = result.hp[side_] - result.hp[other(side_)];
    rounds_.push_back(std::exchange(round_, {}));
  }

  void add_style(double reward) {
    if (!round_.steps.empty()) round_.steps.back().style += static_cast<float>(reward);
  }

  Rounds& rounds() { return rounds_; }

 private:
  void end_step(const RoundResult& standing) {
    const PerSide<int> before = std::exchange(hp_, standing.hp);
    if (round_.steps.empty()) return;
    Trajectory::Step& step = round_.steps.back();
    step.frames = standing.frames - step.frame;
    step.taken = before[side_] - hp_[side_];
    step.gain = before[other(side_)] - hp_[other(side_)] - step.taken;
  }

  Side side_;
  PerSide<int> hp_{};
  Trajectory round_;
  Rounds rounds_;
};

class StyleJudge : public Onlooker {
 public:
  // All three must outlive this.
  StyleJudge(const StyleReward& reward, const Matchup& matchup,
             PerSide<TrajectoryRecorder>& recorders)
      : reward_(reward), matchup_(matchup), recorders_(recorders) {}

  void begin_round(int /*number*/) override { before_ = opening_state(matchup_).fighters; }
  void see(const State& present, std::span<const Contact> /*contacts*/) override {
    for (const Side side : both_sides)
      recorders_[side].add_style(reward_.of_frame(before_, present, matchup_, side));
    before_ = present.fighters;
  }
  void end_round(const RoundResult& /*result*/) override {}

 private:
  const StyleReward& reward_;
  const Matchup& matchup_;
  PerSide<TrajectoryRecorder>& recorders_;
  PerSide<Fighter> before_;
};

SharedGame shared_game_for(const TrainingGame& order, Side first_side) {
  PerSide<std::string> names{"Learner", "Learner"};
  if (order.second.entrant != nullptr) names[other(first_side)] = order.second.entrant->shown_name;
  return {first_side == Side::p1 ? order.matchup : swapped(order.matchup), names};
}

class RunningGame {
 public:
  // `network` is how the second plays, if it is an entrant that is no more than a policy.
  RunningGame(const TrainingGame& order, const std::optional<PolicyPlay>& network,
              bool may_use_lanes)
      : order_(order),
        may_use_lanes_(may_use_lanes),
        first_side_(Random(order.seed).pick(both_sides)),
        shared_(shared_game_for(order, first_side_)) {
    const Side second_side = other(first_side_);
    seat_network(first_side_, {order.first.policy}, order.first.recorded);
    if (order.second.policy) {
      seat_network(second_side, {order.second.policy}, order.second.recorded);
      return;
    }
    seats_[second_side] = make_seat({.entrant = *order.second.entrant,
                                     .side = second_side,
                                     .character = order.matchup.characters.p2.name,
                                     .occasion = ", in training",
                                     .shared = &shared_,
                                     .network = network},
                                    {});
    seats_[second_side] = with_latency(seats_[second_side], order.matchup.latency.p2);
  }

  // Plays until it waits in the queue. True if the game has ended instead.
  bool play_on(StepQueue& queue) {
    try {
      if (!round_) begin_game();
      while (round_->play_on(queue)) {
        if (!begin_next_round()) return true;
      }
      return false;
    } catch (const SeatFault& stopped) {
      throw InputError(shared_.game.agent_names[stopped.fault.side], " ", stopped.fault.cause);
    }
  }

  Rounds take_rounds() {
    Rounds rounds;
    if (order_.first.recorded) rounds = std::move(recorders_[first_side_].rounds());
    if (order_.second.recorded)
      std::ranges::move(recorders_[other(first_side_)].rounds(), std::back_inserter(rounds));
    return rounds;
  }

 private:
  void seat_network(Side side, const PolicyPlay& play, bool recorded) {
    const PolicySeat::Listener record = [this, side](const Decision& decision) {
      recorders_[side].add(decision, round_->standing());
    };
    PolicySeat::Coach coach;
    if (recorded && order_.is_coached && play.policy->interface().stepping == Stepping::moves)
      coach = ComboCoach(shared_.matchup, side, order_.coaching);
    seats_[side] =
        std::make_unique<PolicySeat>(shared_, side, play, recorded ? record : nullptr, coach);
  }

  void begin_game() {
    for (const Side side : both_sides)
      seats_[side]->begin_game(shared_.game, shared_.matchup, side,
                               derive_seed(order_.seed, static_cast<int>(side)));
    begin_round();
  }

  void begin_round() {
    round_ = std::make_unique<SteppedRound>(
        shared_, PerSide<Seat*>{seats_.p1.get(), seats_.p2.get()},
        SteppedRound::Setup{
            {.number = ++rounds_begun_, .onlooker = order_.style.exists() ? &judge_ : nullptr},
            may_use_lanes_});
  }

  bool begin_next_round() {
    for (const Side side : both_sides) recorders_[side].end_round(round_->standing());
    if (rounds_begun_ < shared_.matchup.rounds) {
      begin_round();
      return true;
    }
    for (const Side side : both_sides) seats_[side]->end_game();
    return false;
  }

  const TrainingGame& order_;
  bool may_use_lanes_;
  Side first_side_;
  SharedGame shared_;
  PerSide<std::shared_ptr<Seat>> seats_;
  PerSide<TrajectoryRecorder> recorders_{TrajectoryRecorder(Side::p1),
                                         TrajectoryRecorder(Side::p2)};
  StyleJudge judge_{order_.style, shared_.matchup, recorders_};
  std::unique_ptr<SteppedRound> round_;
  int rounds_begun_ = 0;
};

}  // namespace

TrainingPlayer TrainingPlayer::of(Weights weights, bool recorded) {
  auto kept = std::make_shared<const Weights>(std::move(weights));
  return {std::make_shared<const Policy>(*kept, "The policy"), recorded, nullptr, kept};
}

TrainingPlayer TrainingPlayer::rounded(Weights weights, bool recorded) {
  auto policy = std::make_shared<Policy>(weights, "The policy");
  policy->approximate_by([network = RoundedNetwork(LayerMatrices(weights.layers))](
                             const Matrix& inputs) -> const Matrix& {
    thread_local RoundedNetwork::Scratch scratch;
    return network.forward(inputs, scratch);
  });
  return {policy, recorded, nullptr, std::make_shared<const Weights>(std::move(weights))};
}

void play_training_games(const TrainingShare& share, Stepper::Worker& worker) {
  std::map<const AgentSpec*, std::optional<PolicyPlay>> known;
  const auto network_of = [&](const TrainingGame& order) -> std::optional<PolicyPlay> {
    if (order.second.policy) return std::nullopt;
    const AgentSpec& agent =
        order.second.entrant->profiles().agent_for(order.matchup.characters.p2.name, false);
    if (!known.contains(&agent)) known[&agent] = policy_play_of(agent);
    return known[&agent];
  };
  const bool may_use_lanes =
      std::min<std::size_t>(share.side_by_side, share.orders.size()) >= Stepper::fewest_for_lanes;
  std::vector<std::pair<int, std::unique_ptr<RunningGame>>> games;  // With their orders' numbers.
  const auto start = [&](int /*game*/) {
    const std::optional<int> number = share.claim();
    if (!number) return false;
    const TrainingGame& order = share.orders[*number];
    games.emplace_back(*number,
                       std::make_unique<RunningGame>(order, network_of(order), may_use_lanes));
    return true;
  };
  const auto finishes = [&](int game, StepQueue& queue) {
    auto& [number, running] = games[game];
    if (!running->play_on(queue)) return false;
    share.results[number] = std::exchange(running, nullptr)->take_rounds();
    return true;
  };
  worker.play({0, static_cast<int>(share.orders.size()), share.side_by_side}, start, finishes);
}

std::vector<Rounds> play_training_games(std::span<const TrainingGame> orders) {
  std::vector<Rounds> results(orders.size());
  int next = 0;
  Stepper::Worker worker;
  play_training_games({orders, results, Stepper::usual_side_by_side, [&] { return next++; }},
                      worker);
  return results;
}

}  // namespace icebreaker

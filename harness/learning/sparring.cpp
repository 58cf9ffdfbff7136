#include "harness/learning/sparring.hpp"

#include <list>
#include <map>
#include <utility>

#include "harness/catalogue/game_spec.hpp"
#include "harness/referee/native_seat.hpp"
#include "harness/referee/policy_seat.hpp"
#include "harness/referee/round.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// Writes down one side's steps, and what came of each.
class Scribe {
 public:
  explicit Scribe(Side side) : side_(side) {}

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

Arena arena_for(const Bout& bout, Side first_side) {
  PerSide<std::string> names{"Learner", "Learner"};
  if (bout.second.entrant != nullptr) names[other(first_side)] = bout.second.entrant->shown_name;
  return {first_side == Side::p1 ? bout.matchup : swapped(bout.matchup), names};
}

// A bout that is being played.
class Ring {
 public:
  // `network` is how the second plays, unless it is an agent of another kind.
  Ring(const Bout& bout, const std::optional<PolicyPlay>& network)
      : bout_(bout),
        first_side_(Random(bout.seed).pick(both_sides)),
        arena_(arena_for(bout, first_side_)) {
    const Side second_side = other(first_side_);
    seat_network(first_side_, {bout.first.policy}, bout.first.recorded);
    if (network) {
      seat_network(second_side, *network, bout.second.recorded);
    } else {
      seats_[second_side] = std::make_unique<NativeSeat>(
          [&bout](std::uint64_t seed) { return make_agent(bout.second_agent(), seed); },
          bout.second.entrant->name() + ", in training", NativeSeat::Timing::off);
    }
  }

  // Plays until a network waits in the queue. True if the game has ended instead.
  bool play_on(ChoiceQueue& queue) {
    try {
      if (!round_) begin_game();
      while (true) {
        if (join(queue)) return false;
        if (!round_->over()) {
          round_->step();
        } else if (!begin_next_round()) {
          return true;
        }
      }
    } catch (const SeatFault& stopped) {
      throw InputError(arena_.game.agent_names[stopped.fault.side], " ", stopped.fault.cause);
    }
  }

  Rounds take_rounds() {
    Rounds rounds;
    if (bout_.first.recorded) rounds = std::move(scribes_[first_side_].rounds());
    if (bout_.second.recorded)
      std::ranges::move(scribes_[other(first_side_)].rounds(), std::back_inserter(rounds));
    return rounds;
  }

 private:
  void seat_network(Side side, const PolicyPlay& play, bool recorded) {
    const PolicySeat::Listener record = [this, side](const Decision& decision) {
      scribes_[side].add(decision, result_of(round_->present(), arena_.matchup));
    };
    PolicySeat::Coach coach;
    if (recorded && bout_.is_coached && play.policy->interface().stepping == Stepping::moves)
      coach = ComboCoach(arena_.matchup, side, bout_.coaching);
    auto seat =
        std::make_unique<PolicySeat>(arena_, side, play, recorded ? record : nullptr, coach);
    networks_.push_back(seat.get());
    seats_[side] = std::move(seat);
  }

  void begin_game() {
    for (const Side side : both_sides)
      seats_[side]->begin_game(arena_.game, arena_.matchup, side,
                               derive_seed(bout_.seed, static_cast<int>(side)));
    begin_round();
  }

  void begin_round() {
    round_ =
        std::make_unique<Round>(arena_.matchup, PerSide<Seat*>{seats_.p1.get(), seats_.p2.get()},
                                Round::Setup{.number = ++rounds_begun_});
  }

  bool begin_next_round() {
    for (const Side side : both_sides)
      scribes_[side].end_round(result_of(round_->present(), arena_.matchup));
    if (rounds_begun_ < arena_.matchup.rounds) {
      begin_round();
      return true;
    }
    for (const Side side : both_sides) seats_[side]->end_game();
    return false;
  }

  bool join(ChoiceQueue& queue) {
    const int before = queue.size();
    for (PolicySeat* seat : networks_) {
      if (seat->waits()) queue.add(*seat);
    }
    return queue.size() > before;
  }

  const Bout& bout_;
  Side first_side_;
  Arena arena_;
  PerSide<std::unique_ptr<Seat>> seats_;
  std::vector<PolicySeat*> networks_;
  PerSide<Scribe> scribes_{Scribe(Side::p1), Scribe(Side::p2)};
  std::unique_ptr<Round> round_;
  int rounds_begun_ = 0;
};

}  // namespace

Sparrer Sparrer::of(Weights weights, bool recorded) {
  auto kept = std::make_shared<const Weights>(std::move(weights));
  return {std::make_shared<const Policy>(*kept, "The policy"), recorded, nullptr, kept};
}

const AgentSpec& Bout::second_agent() const {
  return choose_agent(second.entrant->agent, second.entrant->by_league, matchup.characters.p2.name,
                      false);
}

std::vector<Rounds> spar(std::span<const Bout> bouts) {
  std::map<const AgentSpec*, std::optional<PolicyPlay>> known;
  const auto network_of = [&](const Bout& bout) -> std::optional<PolicyPlay> {
    if (bout.second.policy) return PolicyPlay{bout.second.policy};
    const AgentSpec& agent = bout.second_agent();
    if (!known.contains(&agent)) known[&agent] = policy_play_of(agent);
    return known[&agent];
  };
  std::list<Ring> rings;
  std::vector<Ring*> playing;
  for (const Bout& bout : bouts) playing.push_back(&rings.emplace_back(bout, network_of(bout)));
  for (ChoiceQueue queue; !playing.empty(); queue.answer())
    std::erase_if(playing, [&](Ring* ring) { return ring->play_on(queue); });
  std::vector<Rounds> results;
  for (Ring& ring : rings) results.push_back(ring.take_rounds());
  return results;
}

}  // namespace icebreaker

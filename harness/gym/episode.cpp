#include "harness/gym/episode.hpp"

#include <utility>

#include "agents/neural/present_observation.hpp"

namespace icebreaker {

Episode::Episode(Setup setup, const Opponent& opponent)
    : setup_(std::move(setup)),
      learner_(*setup_.arena, side(), setup_.interface),
      replay_(setup_.record ? std::make_unique<Replay>(empty_replay(matchup())) : nullptr),
      round_(matchup(), seat_players(opponent), {.replay = replay_.get()}) {}

Episode::~Episode() {
  try {
    if (opponent_is_open_) opponent_->end_game();
  } catch (const SeatFault&) {  // NOLINT(bugprone-empty-catch): no result depends on it any more.
  }
}

PerSide<Seat*> Episode::seat_players(const Opponent& opponent) {
  const Arena& arena = *setup_.arena;
  const Side foe = other(side());
  if (opponent.network) {
    auto seat = std::make_unique<PolicySeat>(arena, foe, *opponent.network);
    network_ = seat.get();
    opponent_ = std::move(seat);
  } else {
    opponent_ = std::make_unique<NativeSeat>(opponent.make, arena.game.agent_names[foe],
                                             NativeSeat::Timing::off);
  }
  opponent_->begin_game(arena.game, matchup(), foe, setup_.opponent_seed);
  PerSide<Seat*> seats{&learner_, &learner_};
  seats[foe] = opponent_.get();
  return seats;
}

void Episode::take(int action) {
  learner_.take(action);
  has_acted_ = true;
}

bool Episode::play_on(ChoiceQueue& queue) {
  while (!over() && !learner_.waits()) {
    if (network_ != nullptr && network_->waits()) {
      queue.add(*network_);
      return false;
    }
    round_.step();
  }
  if (over() && std::exchange(opponent_is_open_, false)) opponent_->end_game();
  return true;
}

int Episode::collect_reward() {
  if (!has_acted_) return 0;
  const RoundResult standing = result_of(rewarded(), matchup());
  const int lead = standing.hp[side()] - standing.hp[other(side())];
  return lead - std::exchange(rewarded_lead_, lead);
}

void Episode::encode(std::span<float> values) const {
  if (!over()) {
    learner_.controls().encode(values);
  } else if (setup_.interface.observation == Observation::data) {
    encode_data(present(), matchup(), side(), values);
  } else {
    encode_present({present()}, matchup(), setup_.arena->tables, side(), values);
  }
}

ActionMask Episode::present_mask() const {
  return setup_.arena->tables.masks[side()].affordable(present().fighters[side()]);
}

ActionMask Episode::mask() const { return over() ? present_mask() : learner_.controls().mask(); }

}  // namespace icebreaker

#include "harness/jobs/gym/episode.hpp"

#include <utility>

#include "agents/neural/present_observation.hpp"

namespace icebreaker {

Episode::Episode(Setup setup, std::shared_ptr<Seat> opponent,
                 std::span<const PerSide<Key>> forced_keys)
    : setup_(std::move(setup)),
      opponent_(std::move(opponent)),
      learner_(*setup_.shared, side(), setup_.interface, setup_.hidden),
      replay_(setup_.record ? std::make_unique<Replay>(empty_replay(matchup())) : nullptr),
      round_(matchup(), seat_players(),
             {.replay = replay_.get(),
              .forced_keys = forced_keys.empty() ? setup_.opening : forced_keys}) {}

Episode::~Episode() {
  try {
    if (opponent_is_open_) opponent_->end_game();
  } catch (const SeatFault&) {  // NOLINT(bugprone-empty-catch): no result depends on it any more.
  }
}

PerSide<Seat*> Episode::seat_players() {
  const SharedGame& shared = *setup_.shared;
  const Side foe = other(side());
  network_ = dynamic_cast<PolicySeat*>(opponent_.get());
  if (!opponent_) {
    const auto seat = std::make_shared<ControlsSeat>(shared, foe, setup_.interface, setup_.hidden);
    rival_ = seat.get();
    opponent_ = seat;
  }
  for (ControlsSeat* seat : std::array<ControlsSeat*, 3>{&learner_, rival_, network_}) {
    if (seat != nullptr) seat->wait_for_opening(static_cast<int>(setup_.opening.size()));
  }
  opponent_->begin_game(shared.game, matchup(), foe, setup_.opponent_seed);
  PerSide<Seat*> seats{&learner_, &learner_};
  seats[foe] = opponent_.get();
  return seats;
}

void Episode::take(Side whose, int action) {
  if (!waits(whose)) return;
  (whose == side() ? learner_ : *rival_).take(action);
  history_.choices.push_back({whose, static_cast<std::uint8_t>(action)});
}

bool Episode::play_on(ChoiceQueue& queue) {
  while (!over() && !waits(side()) && !waits(other(side()))) {
    if (network_ != nullptr && network_->waits()) {
      queue.add(*network_);
      return false;
    }
    round_.step();
    const PerSide<Fighter>& fighters = present().fighters;
    history_.keys.push_back({fighters.p1.keys.previous, fighters.p2.keys.previous});
  }
  if (over() && std::exchange(opponent_is_open_, false)) opponent_->end_game();
  return true;
}

int Episode::collect_reward() {
  const RoundResult standing = result_of(rewarded(), matchup());
  const int lead = standing.hp[side()] - standing.hp[other(side())];
  return lead - std::exchange(rewarded_lead_, lead);
}

void Episode::encode(Side whose, std::span<float> values) const {
  if (!over()) {
    controls(whose).encode(values);
  } else if (setup_.interface.observation == Observation::data) {
    encode_data(present(), matchup(), whose, values);
  } else {
    encode_present({present()}, matchup(), setup_.shared->tables, whose, values);
  }
}

ActionMask Episode::present_mask(Side whose) const {
  return setup_.shared->tables.masks[whose].affordable(present().fighters[whose]);
}

ActionMask Episode::mask(Side whose) const {
  return over() ? present_mask(whose) : controls(whose).mask();
}

}  // namespace icebreaker

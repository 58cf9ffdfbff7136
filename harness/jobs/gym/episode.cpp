#include "harness/jobs/gym/episode.hpp"

#include <utility>

#include "agents/neural/present_observation.hpp"

namespace icebreaker {

Episode::Episode(Setup setup, std::shared_ptr<Seat> opponent,
                 std::span<const PerSide<Key>> forced_keys)
    : setup_(std::move(setup)),
      opponent_(std::move(opponent)),
      learner_(*setup_.shared, side(), setup_.view.interface, setup_.hidden),
      replay_(setup_.record && !setup_.begins_in_mid_fight()
                  ? std::make_unique<Replay>(empty_replay(matchup()))
                  : nullptr),
      round_(matchup(), seat_players(),
             {.replay = replay_.get(),
              .forced_keys = forced_keys.empty() ? setup_.opening : forced_keys,
              .start = setup_.begins_in_mid_fight() ? setup_.start.get() : nullptr}) {
  rewarded_lead_ = lead_in(present());
}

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
    const auto seat =
        std::make_shared<ControlsSeat>(shared, foe, setup_.opponents_view.interface, setup_.hidden);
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

void Episode::step() {
  const PerSide<Fighter>& fighters = present().fighters;
  if (has_style_) {
    const PerSide<Fighter> before = fighters;
    round_.step();
    style_.add_frame(before, present(), matchup());
  } else {
    round_.step();
  }
  history_.keys.push_back({fighters.p1.keys.previous, fighters.p2.keys.previous});
}

bool Episode::play_on(ChoiceQueue& queue) {
  while (!over() && !waits(side()) && !waits(other(side()))) {
    if (network_ != nullptr && network_->waits()) {
      queue.add(*network_);
      return false;
    }
    step();
  }
  if (over() && std::exchange(opponent_is_open_, false)) opponent_->end_game();
  return true;
}

int Episode::lead_in(const State& state) const {
  const RoundResult standing = result_of(state, matchup());
  return standing.hp[side()] - standing.hp[other(side())];
}

int Episode::collect_reward() {
  const int lead = lead_in(rewarded());
  return lead - std::exchange(rewarded_lead_, lead);
}

ActionMask Episode::show(Side whose, void* observation) const {
  const View& seen = view(whose);
  const MoveTables& tables = setup_.shared->tables;
  if (!over() || seen.is_picture) {
    const ActionMask mask =
        seen.show({controls(whose), present(), matchup(), tables, whose}, observation);
    // A player who has no choice to make is left one action, so that nothing is learned from it.
    return waits(whose) || over() ? mask : mask_of({Action::neutral});
  }
  const std::span values(static_cast<float*>(observation), size_of(seen.interface.observation));
  if (seen.interface.observation == Observation::data) {
    encode_data(present(), matchup(), whose, values);
  } else {
    encode_present({present()}, matchup(), tables, whose, values);
  }
  return tables.masks[whose].affordable(present().fighters[whose]);
}

}  // namespace icebreaker

#include "harness/gym/episode.hpp"

#include <utility>

#include "agents/neural/present_observation.hpp"

namespace icebreaker {
namespace {

GameData game_data_for(const Episode::Setup& setup) {
  PerSide<std::string> names{setup.opponent_name, setup.opponent_name};
  names[setup.side] = "GymAI";
  return game_data_for(setup.matchup, names);
}

}  // namespace

Episode::Episode(Setup setup, NativeSeat::Factory opponent)
    : setup_(std::move(setup)),
      replay_(empty_replay(setup_.matchup)),
      learner_(game_data_for(setup_), setup_.side, setup_.interface),
      opponent_(std::move(opponent), setup_.opponent_name, NativeSeat::Timing::off),
      round_(setup_.matchup, seat_players(), {.replay = setup_.record ? &replay_ : nullptr}) {
  play_to_decision();
}

Episode::~Episode() {
  try {
    if (opponent_is_open_) opponent_.end_game();
  } catch (const SeatFault&) {  // NOLINT(bugprone-empty-catch): no result depends on it any more.
  }
}

PerSide<Seat*> Episode::seat_players() {
  opponent_.begin_game(game_data_for(setup_), matchup(), other(side()), setup_.opponent_seed);
  PerSide<Seat*> seats{&opponent_, &opponent_};
  seats[side()] = &learner_;
  return seats;
}

int Episode::step(int action) {
  learner_.controls().take(action);
  play_to_decision();
  const RoundResult standing = result_of(rewarded(), matchup());
  const int lead = standing.hp[side()] - standing.hp[other(side())];
  return lead - std::exchange(rewarded_lead_, lead);
}

void Episode::play_to_decision() {
  while (!over()) {
    round_.step();
    if (learner_.controls().wants_action()) break;
  }
  if (over() && std::exchange(opponent_is_open_, false)) opponent_.end_game();
}

void Episode::encode(std::span<float> values) const {
  if (!over()) {
    learner_.controls().encode(values);
  } else if (setup_.interface.observation == Observation::data) {
    encode_data(present(), matchup(), side(), values);
  } else {
    encode_present({present()}, matchup(), side(), values);
  }
}

ActionMask Episode::mask() const {
  return over() ? mask_for(present().fighters[side()], matchup().characters[side()])
                : learner_.controls().mask();
}

}  // namespace icebreaker

#include "harness/jobs/gym/episode.hpp"

#include <utility>

#include "agents/neural/present_observation.hpp"
#include "harness/game/referee/real_time_seat.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

Episode::Episode(Setup setup, std::shared_ptr<Seat> opponent,
                 std::span<const PerSide<Key>> forced_keys)
    : setup_(std::move(setup)),
      opponent_(with_latency(std::move(opponent), matchup().latency[other(side())])),
      learner_(*setup_.shared, side(), setup_.view.interface, setup_.hidden),
      replay_(setup_.record && !setup_.begins_in_mid_fight()
                  ? std::make_unique<Replay>(empty_replay(matchup()))
                  : nullptr),
      listener_(setup_.sounds ? std::make_unique<Listener>(setup_) : nullptr),
      round_(*setup_.shared, seat_players(),
             {.round = {.replay = replay_.get(),
                        .onlooker = listener_.get(),
                        .forced_keys = forced_keys.empty() ? setup_.opening : forced_keys,
                        .start = setup_.begins_in_mid_fight() ? setup_.start.get() : nullptr},
              .may_use_lanes = setup_.may_use_lanes && !setup_.view.is_picture() &&
                               !setup_.opponents_view.is_picture(),
              .tallies_style = has_a_style(matchup())}) {
  if (listener_ && setup_.begins_in_mid_fight()) listener_->soundtrack.begin_at(*setup_.start);
  rewarded_lead_ = lead_in(round_.standing());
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
  if (!opponent_) {
    const auto seat =
        std::make_shared<ControlsSeat>(shared, foe, setup_.opponents_view.interface, setup_.hidden);
    rival_ = seat.get();
    opponent_ = seat;
  }
  for (ControlsSeat* seat : {&learner_, dynamic_cast<ControlsSeat*>(opponent_.get())}) {
    if (seat != nullptr) seat->wait_for_opening(static_cast<int>(setup_.opening.size()));
  }
  opponent_->begin_game(shared.game, matchup(), foe, setup_.opponent_seed);
  PerSide<Seat*> seats{&learner_, &learner_};
  seats[foe] = opponent_.get();
  return seats;
}

void Episode::take(Side whose, int action) {
  if (!waits(whose)) return;
  round_.take(whose, action);
  choices_.push_back({whose, static_cast<std::uint8_t>(action)});
}

void Episode::set_opponent_strength(int strength) {
  if (!opponent_strength()) return;
  opponent_->set_strength(strength);
  const int frames = static_cast<int>(keys().size());
  if (!strength_changes_.empty() && strength_changes_.back().frames == frames)
    strength_changes_.pop_back();
  strength_changes_.push_back({frames, strength});
}

Prompt Episode::prompt() const {
  const Interface interface = setup_.view.interface;
  if (interface.observation != Observation::prompt &&
      interface.stepping != Stepping::command_center)
    throw InputError(
        "Only an environment with stepping='command-center' or observation='prompt' has prompts.");
  const FrameData& shown = learner_.controls().shown();
  return prompt_of(over() || shown.empty ? present() : shown.state, matchup(), side());
}

bool Episode::play_on(StepQueue& queue) {
  if (!round_.play_on(queue)) return false;
  if (over() && std::exchange(opponent_is_open_, false)) opponent_->end_game();
  return true;
}

ActionMask Episode::show(Side whose, void* observation) const {
  const View& seen = view(whose);
  const MoveTables& tables = setup_.shared->tables;
  const std::span values(static_cast<float*>(observation), size_of(seen.interface.observation));
  // A player who has no choice to make is left one action, so that nothing is learned from it.
  const auto offered = [&](const ActionMask& mask) {
    return waits(whose) || over() ? mask : mask_of({Action::neutral});
  };
  if (seen.sense != Sense::frame_data) {
    const Controls& controls = (whose == side() ? learner_ : *rival_).controls();
    SoundBlock heard;
    if (seen.sense == Sense::sound) listener_->soundtrack.mix(heard);
    return offered(
        seen.show({controls, round_.scalar_present(), matchup(), tables, whose, setup_.art, &heard},
                  observation));
  }
  if (!over()) return offered(round_.show(whose, values));
  const State state = present();
  if (is_of_shown_frame(seen.interface.observation)) {
    encode_shown(seen.interface.observation, state, matchup(), tables, whose, values);
  } else {
    encode_present({state}, matchup(), tables, whose, values);
  }
  return tables.masks[whose].affordable(state.fighters[whose]);
}

}  // namespace icebreaker

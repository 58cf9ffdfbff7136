#include "agents/neural/controls.hpp"

#include "agents/neural/present_observation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int long_guard_frames = 49;

constexpr auto gym_numbers = [] {
  std::array<std::uint8_t, action_count> numbers{};
  for (std::uint8_t i = 0; i < action_count; ++i) numbers[index_of(gym_actions[i])] = i;
  return numbers;
}();

// On the ground, and in the air.
constexpr auto stance_masks = [] {
  std::array<ActionMask, 2> masks{};
  for (int i = 0; i < action_count; ++i) {
    for (const int airborne : {0, 1})
      masks[airborne][i] = can_be_asked_for(gym_actions[i], airborne == 1) ? 1 : 0;
  }
  return masks;
}();

}  // namespace

int size_of(Observation observation) {
  return observation == Observation::data ? data_observation_size : present_observation_size;
}

Interface interface_named(std::string_view observation, std::string_view stepping) {
  return {static_cast<Observation>(position_of(observation, observation_names, "observation")),
          static_cast<Stepping>(position_of(stepping, stepping_names, "stepping"))};
}

ActionMask mask_for(const Fighter& fighter, const Character& character) {
  const bool airborne = fighter.stance == Stance::air;
  ActionMask mask = stance_masks[airborne ? 1 : 0];
  for (int i = 0; i < action_count; ++i)
    mask[i] &= character[gym_actions[i]].cost() <= fighter.energy ? 1 : 0;
  mask[gym_numbers[index_of(airborne ? Action::air : Action::stand)]] = 1;
  return mask;
}

ActionMask mask_of(const ActionList& actions) {
  ActionMask mask{};
  for (const Action action : actions) mask[gym_numbers[index_of(action)]] = 1;
  return mask;
}

Controls::Controls(const GameData& game, Side side, Interface interface)
    : interface_(interface), side_(side), matchup_(game.matchup) {
  if (interface.observation == Observation::present || interface.stepping == Stepping::moves)
    predictor_ = std::make_unique<Predictor>(game, side);
}

void Controls::observe(const FrameData& frame, bool in_control) {
  frame_ = &frame;
  if (predictor_) predictor_->timeline.observe(frame, in_control);
  if (!frame.empty) frame.correct(matchup_);
  if (interface_.stepping == Stepping::moves) {
    predictor_->runner.observe();
    wants_action_ = predictor_->runner.wants_move() &&
                    (!frame.empty || interface_.observation == Observation::present);
    if (wants_action_) forecast_ = predictor_->runner.forecast();
    return;
  }
  if (frame.empty) {
    queued_ = {};
    guard_frames_ = 0;
    held_ = key::none;
  }
  wants_action_ =
      !frame.empty && (interface_.stepping == Stepping::every_frame || (in_control && !has_keys()));
  if (wants_action_ && predictor_) forecast_ = predictor_->timeline.forecast();
}

void Controls::encode(std::span<float> values) const {
  if (interface_.observation == Observation::data) {
    encode_data(frame_->state, matchup_, side_, values);
  } else {
    encode_present(forecast_, predictor_->timeline.matchup(), side_, values);
  }
}

const Fighter& Controls::seen_self() const {
  return (predictor_ ? forecast_.state : frame_->state).fighters[side_];
}

ActionMask Controls::mask() const {
  if (interface_.stepping != Stepping::moves)
    return mask_for(seen_self(), matchup_.characters[side_]);
  return mask_of(predictor_->runner.options());
}

int Controls::next_frame() const {
  return predictor_ ? predictor_->timeline.next_frame() : frame_->state.frame + hidden_frames;
}

void Controls::take(int action) {
  const Action chosen = gym_actions[action];
  if (interface_.stepping == Stepping::moves) {
    predictor_->runner.start(chosen);
  } else if (!has_keys()) {
    queued_ = OfficialKeys(chosen, seen_self().facing_right);
    const bool guards = chosen >= Action::stand_guard && chosen <= Action::air_guard;
    if (guards && interface_.stepping == Stepping::long_guards) guard_frames_ = long_guard_frames;
  }
}

Key Controls::key() {
  const Key answer =
      interface_.stepping == Stepping::moves ? predictor_->runner.key() : queued_key();
  if (predictor_) predictor_->timeline.record_answer(answer);
  return answer;
}

// With frames skipped, a decision's own frame sends nothing, and the last key stays held.
Key Controls::queued_key() {
  if (wants_action_ && interface_.stepping != Stepping::every_frame) return held_ = key::none;
  if (guard_frames_ > 0) --guard_frames_;
  if (!queued_.empty()) held_ = queued_.take();
  return held_;
}

}  // namespace icebreaker

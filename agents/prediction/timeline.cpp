#include "agents/prediction/timeline.hpp"

#include <algorithm>

#include "simulator/move_keys.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// A sprite with the standing body in its middle, placed where most characters start.
Sprite guess_sprite(const Character& character) {
  constexpr PerSide<int> usual_centre_offset{140, 250};
  const int centre = character[Action::stand].body.centre_x();
  return {.width = 2 * centre,
          .pivot = centre,
          .start_offset = {usual_centre_offset.p1 - centre, usual_centre_offset.p2 - centre}};
}

}  // namespace

Timeline::Timeline(const GameData& game, Side side) : matchup_(game.matchup), side_(side) {
  for (const Side each : both_sides)
    matchup_.characters[each].sprite = guess_sprite(matchup_.characters[each]);
  begin_round();
}

void Timeline::begin_round() {
  known_ = opening_state(matchup_);
  next_frame_ = 0;
}

void Timeline::observe(const FrameData& frame, bool in_control) {
  in_control_ = in_control;
  if (frame.empty) {
    if (next_frame_ >= hidden_frames) begin_round();
    // Frames 0 to 13 look like the break, but for the control that frame 0 gives.
    if (next_frame_ > 0 || in_control) advance_to(next_frame_ + 1);
    return;
  }
  if (frame.correct(matchup_)) ++revision_;
  known_ = frame.state;
  advance_to(known_.frame + hidden_frames);
  restore_own_keys();
}

// When frames were missed, our last answer was late: the server repeated the one before it, and
// took the late one only for the last frame of the gap.
void Timeline::advance_to(int next_frame) {
  if (next_frame > next_frame_ + 1) {
    const Key late = own_key(next_frame_);
    const Key repeated = next_frame_ > 0 ? own_key(next_frame_ - 1) : late;
    for (int frame = std::max(next_frame_, next_frame - log_size); frame < next_frame; ++frame) {
      log_[frame % log_size] = {frame == next_frame - 1 ? late : repeated, std::nullopt};
    }
  }
  next_frame_ = next_frame;
  log_[(next_frame - 1) % log_size].control = in_control_;
}

void Timeline::restore_own_keys() {
  KeyHistory& history = known_.fighters[side_].keys;
  for (int frame = std::max(0, known_.frame - history_frames); frame < known_.frame; ++frame) {
    history.push(own_key(frame), frame);
  }
}

void Timeline::record_answer(Key answer) { log_[next_frame_ % log_size] = {answer, std::nullopt}; }

Forecast Timeline::forecast() const {
  Forecast forecast{known_};
  const auto play = [this](State& state, Action held) {
    PerSide<Key> keys{};
    keys[side_] = own_key(state.frame);
    keys[other(side_)] =
        key_for(command_for(held).last(), key::none, state.fighters[other(side_)].facing_right);
    step(state, matchup_, keys);
  };
  forecast.catch_up(side_, next_frame_, play, [this](int frame) { return control_after(frame); });
  return forecast;
}

}  // namespace icebreaker

#include "agents/prediction/timeline.hpp"

#include <algorithm>
#include <utility>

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

Matchup with_sprites_guessed(Matchup matchup) {
  for (const Side side : both_sides) {
    Character& character = matchup.characters[side];
    if (character.sprite == Sprite{}) character.sprite = guess_sprite(character);
  }
  return matchup;
}

Timeline::Timeline(const GameData& game, Side side, const Matchup* shared)
    : side_(side), shared_(shared), forecast_(side) {
  if (shared == nullptr || game.matchup != *shared)
    own_matchup_.push_back(with_sprites_guessed(game.matchup));
  begin_round();
}

void Timeline::begin_round() {
  known_ = opening_state(matchup());
  keys_restored_ = true;
  log_.next_frame = 0;
  forget_the_past();
}

void Timeline::forget_the_past() {
  own_keys_ = {};
  own_keys_end_ = 0;
  forecast_.forget();
}

void Timeline::observe(const FrameData& frame, bool in_control) {
  in_control_ = in_control;
  if (frame.empty) {
    if (next_frame() >= frame.hidden) begin_round();
    // Frames 0 to 13 look like the break, but for the control that frame 0 gives.
    if (next_frame() > 0 || in_control) advance_to(next_frame() + 1);
    return;
  }
  if (correct_matchup(frame)) {
    ++revision_;
    forecast_.forget();
  }
  copy_state(frame.state, known_);
  advance_to(known_.frame + frame.hidden);
  keys_restored_ = false;
}

// Returns whether it changed.
bool Timeline::correct_matchup(const FrameData& frame) {
  if (shared_ == nullptr) return frame.correct(own_matchup_.front());
  return !std::exchange(own_matchup_, {}).empty();
}

void Timeline::advance_to(int frame) {
  if (frame != next_frame() + 1) forget_the_past();
  log_.advance_to(frame, in_control_);
}

void Timeline::restore_own_keys() const {
  const int first = known_.frame - history_frames;
  if (own_keys_end_ < first) own_keys_ = {};
  for (int frame = std::max(own_keys_end_, first); frame < known_.frame; ++frame)
    own_keys_.push(own_key(frame), frame);
  own_keys_end_ = known_.frame;
  KeyHistory keys = own_keys_;
  keys.forget_before(first);
  known_.fighters[side_].keys = keys;
  keys_restored_ = true;
}

const Forecast& Timeline::forecast() const {
  if (!forecast_.go_on_from(known_)) forecast_.start_from(known());
  for (int frame = forecast_.frame(); frame < next_frame(); ++frame)
    forecast_.step(matchup(), own_key(frame), control_after(frame));
  return forecast_.result();
}

Timeline::Snapshot Timeline::snapshot() const {
  return {matchup(), revision_, known(), in_control_, log_};
}

void Timeline::restore(const Snapshot& snapshot) {
  own_matchup_.at(0) = snapshot.matchup;
  revision_ = snapshot.revision;
  known_ = snapshot.known;
  keys_restored_ = true;
  in_control_ = snapshot.in_control;
  log_ = snapshot.log;
  forget_the_past();
}

}  // namespace icebreaker

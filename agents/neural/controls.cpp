#include "agents/neural/controls.hpp"

#include "agents/neural/present_observation.hpp"
#include "agents/neural/prompt.hpp"

namespace icebreaker {

Controls::Controls(const GameData& game, const MoveTables& tables, Side side, Interface interface,
                   const Matchup* shared)
    : interface_(interface),
      side_(side),
      keys_(interface.stepping),
      tables_(tables),
      matchup_(shared) {
  if (interface.needs_forecasts()) {
    predictor_ = std::make_unique<Predictor>(game, side, shared);
    forecast_ = &predictor_->runner.forecast();
  } else if (shared == nullptr) {
    own_matchup_ = std::make_unique<Matchup>(game.matchup);
    matchup_ = own_matchup_.get();
  }
}

void Controls::observe(const FrameData& frame, bool in_control) {
  frame_ = &frame;
  if (predictor_) {
    predictor_->timeline.observe(frame, in_control);
  } else if (own_matchup_ && !frame.empty) {
    frame.correct(*own_matchup_);
  }
  if (interface_.stepping == Stepping::moves) {
    predictor_->runner.observe();
    wants_action_ = predictor_->runner.wants_move() &&
                    (!frame.empty || !is_of_shown_frame(interface_.observation));
    return;
  }
  keys_.observe(!frame.empty, in_control);
  wants_action_ = keys_.wants_action();
  if (wants_action_ && predictor_) forecast_ = &predictor_->timeline.forecast();
}

void Controls::encode(std::span<float> values) const {
  if (is_of_shown_frame(interface_.observation)) {
    encode_shown(interface_.observation, frame_->state, matchup(), tables_, side_, values);
  } else {
    encode_present(wants_action_ ? *forecast_ : predictor_->timeline.forecast(), matchup(), tables_,
                   side_, values);
  }
}

const Fighter& Controls::seen_self() const {
  return (predictor_ ? forecast_->state : frame_->state).fighters[side_];
}

ActionMask Controls::mask() const {
  const MaskTable& table = tables_.masks[side_];
  if (interface_.stepping == Stepping::moves)
    return table.options(seen_self(), matchup().characters[side_]);
  if (interface_.stepping != Stepping::command_center) return table.affordable(seen_self());
  if (interface_.observation != Observation::prompt) return commandable(seen_self(), table);
  Forecast forecast;
  forecast_from(prompt_of(frame_->state, matchup(), side_), matchup(), side_, forecast);
  return commandable(forecast.state.fighters[side_], table);
}

void Controls::take(int action) {
  const Action chosen = gym_actions[action];
  if (interface_.stepping == Stepping::moves) {
    predictor_->runner.start(chosen);
  } else {
    // CommandCenter goes by the frame that it was shown.
    const bool is_predicted = interface_.stepping != Stepping::command_center;
    keys_.take(chosen, (is_predicted ? seen_self() : frame_->state.fighters[side_]).facing_right);
  }
}

Key Controls::key() {
  const Key answer =
      interface_.stepping == Stepping::moves ? predictor_->runner.key() : keys_.key();
  if (predictor_) predictor_->timeline.record_answer(answer);
  return answer;
}

void Controls::replace_key(Key played) {
  if (predictor_) predictor_->timeline.record_answer(played);
}

Controls::Progress Controls::progress() const {
  if (interface_.stepping != Stepping::moves) return {keys_};
  const MoveRunner& runner = predictor_->runner;
  return {keys_, runner.pacer(), runner.forecast().state.fighters[side_]};
}

void Controls::resume(const Progress& progress) {
  keys_ = progress.keys;
  wants_action_ = false;
  if (interface_.stepping != Stepping::moves) return;
  MoveRunner::Snapshot runner{progress.pacer, predictor_->runner.forecast()};
  runner.forecast.state.fighters[side_] = progress.self;
  predictor_->runner.restore(runner);
}

}  // namespace icebreaker

#include "agents/neural/controls.hpp"

#include "agents/neural/present_observation.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int long_guard_frames = 49;

}  // namespace

int size_of(Observation observation) {
  constexpr std::array sizes{data_observation_size, present_observation_size,
                             present_2_observation_size};
  return sizes[static_cast<int>(observation)];
}

Interface interface_named(std::string_view observation, std::string_view stepping) {
  return {static_cast<Observation>(position_of(observation, observation_names, "observation")),
          static_cast<Stepping>(position_of(stepping, stepping_names, "stepping"))};
}

Controls::Controls(const GameData& game, const MoveTables& tables, Side side, Interface interface,
                   const Matchup* shared)
    : interface_(interface), side_(side), tables_(tables), matchup_(shared) {
  if (interface.observation != Observation::data || interface.stepping == Stepping::moves) {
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
                    (!frame.empty || interface_.observation != Observation::data);
    return;
  }
  if (frame.empty) {
    queued_ = {};
    guard_frames_ = 0;
    held_ = key::none;
  }
  wants_action_ =
      !frame.empty && (interface_.stepping == Stepping::every_frame || (in_control && !has_keys()));
  if (wants_action_ && predictor_) forecast_ = &predictor_->timeline.forecast();
}

void Controls::encode(std::span<float> values) const {
  if (interface_.observation == Observation::data) {
    encode_data(frame_->state, matchup(), side_, values);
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
  return interface_.stepping == Stepping::moves
             ? table.options(seen_self(), matchup().characters[side_])
             : table.affordable(seen_self());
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

void Controls::replace_key(Key played) {
  if (predictor_) predictor_->timeline.record_answer(played);
}

// With frames skipped, a decision's own frame sends nothing, and the last key stays held.
Key Controls::queued_key() {
  if (wants_action_ && interface_.stepping != Stepping::every_frame) return held_ = key::none;
  if (guard_frames_ > 0) --guard_frames_;
  if (!queued_.empty()) held_ = queued_.take();
  return held_;
}

}  // namespace icebreaker

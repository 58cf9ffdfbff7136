#include "harness/gym/episode.hpp"

#include <utility>

#include "agents/neural/present_observation.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

GameData game_data_for(const Episode::Setup& setup) {
  PerSide<std::string> names{setup.opponent_name, setup.opponent_name};
  names[setup.side] = "GymAI";
  return game_data_for(setup.matchup, names);
}

}  // namespace

Episode::Episode(const Setup& setup, std::unique_ptr<Agent> opponent)
    : state_(opening_state(setup.matchup)),
      opponent_(std::move(opponent)),
      controls_(game_data_for(setup), setup.side, setup.interface),
      setup_(setup),
      replay_(empty_replay(setup.matchup)) {
  opponent_->initialize(game_data_for(setup), other(setup.side));
  for (int frame = 1; frame < break_frames; ++frame) {
    announce(delay_.nothing(), false);
    controls_.key();
  }
  announce(delay_.nothing(), false);
  play_to_decision();
}

int Episode::step(int action) {
  controls_.take(action);
  play_to_decision();
  const RoundResult standing = result_of(rewarded(), matchup());
  const int lead = standing.hp[side()] - standing.hp[other(side())];
  return lead - std::exchange(rewarded_lead_, lead);
}

void Episode::announce(const FrameData& frame, bool in_play) {
  shown_ = &frame;
  const Side theirs = other(side());
  opponent_->get_information(frame, in_play && state_.fighters[theirs].control);
  opponent_->processing({});
  keys_[theirs] = opponent_->input() & key::all;
  controls_.observe(frame, in_play && state_.fighters[side()].control);
}

void Episode::play_to_decision() {
  while (!over()) {
    keys_[side()] = controls_.key();
    icebreaker::step(state_, matchup(), keys_);
    require_all_projectiles(state_, matchup());
    if (setup_.record) replay_.frames.push_back(record_of(state_));
    announce(delay_.push(state_, matchup(), 1), true);
    if (controls_.wants_action()) return;
  }
}

void Episode::encode(std::span<float> values) const {
  if (!over()) {
    controls_.encode(values);
  } else if (setup_.interface.observation == Observation::data) {
    encode_data(state_, matchup(), side(), values);
  } else {
    encode_present({state_}, matchup(), side(), values);
  }
}

ActionMask Episode::mask() const {
  return over() ? mask_for(state_.fighters[side()], matchup().characters[side()])
                : controls_.mask();
}

}  // namespace icebreaker

#pragma once

#include "agents/neural/controls.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/game/referee/shared_game.hpp"

namespace icebreaker {

// A player whose choices are made outside the round's loop, between two frames. Like a
// player on a socket, it is not heard in the break, so a round begins with the key that it last
// held.
class ControlsSeat : public Seat {
 public:
  // Its player knows the whole matchup from the start, as one who has the characters' files does.
  // The shared game must outlive this. With a delay of its own, it is for one round.
  ControlsSeat(const SharedGame& shared, Side side, Interface interface, int hidden = hidden_frames)
      : ControlsSeat(shared, {shared.matchup}, side, interface, hidden, false) {}

  void begin_at(const State& state) override {
    if (own_delay_) own_delay_->begin_at(state);
  }
  void announce(const Announcement& announcement) override {
    if (own_delay_ && announcement.present != nullptr)
      own_delay_->push(*announcement.present, matchup_, 1);
    misses_ = frames_late_ > 0;
    if (misses_) {
      --frames_late_;
      return;
    }
    const int played = announcement.present != nullptr ? announcement.present->frame : 0;
    if (played > 0 && played <= std::max(opening_frames_, 1))
      controls_.replace_key(announcement.present->fighters[side_].keys.previous);
    controls_.observe(own_delay_ ? own_delay_->shown() : announcement.shown,
                      announcement.in_control(side_));
    is_heard_ = played > 0 || is_heard_in_break_;
    waits_ = controls_.wants_action() && played >= opening_frames_;
  }
  Answer answer() override {
    if (!misses_) coming_ = controls_.key();
    if (is_heard_ && frames_late_ == 0) held_ = coming_;
    return {.key = held_, .missed = misses_};
  }
  void end_round(const RoundResult& /*result*/) override {
    waits_ = false;
    frames_late_ = 0;
  }

  // The round's first keys are forced. It makes no choice until they are over, and is told them.
  void wait_for_opening(int frames) { opening_frames_ = frames; }

  // Whether it needs take() before the next frame.
  [[nodiscard]] bool waits() const { return waits_; }
  [[nodiscard]] const Controls& controls() const { return controls_; }
  [[nodiscard]] int hidden() const { return hidden_; }
  [[nodiscard]] int latency() const { return matchup_.latency[side_]; }
  void resume(const Controls::Progress& progress) { controls_.resume(progress); }
  void take(int action) {
    controls_.take(action);
    if (!controls_.shown().empty) frames_late_ = latency();
    waits_ = false;
  }

 protected:
  // `told` is what its player knows until the first frame is shown.
  ControlsSeat(const SharedGame& shared, const GameData& told, Side side, Interface interface,
               int hidden, bool is_heard_in_break)
      : side_(side),
        hidden_(hidden),
        is_heard_in_break_(is_heard_in_break),
        matchup_(shared.matchup),
        own_delay_(hidden != hidden_frames ? std::make_unique<DelayLine>(hidden) : nullptr),
        controls_(told, shared.tables, side, interface, &shared.matchup) {}

 private:
  Side side_;
  int hidden_;
  bool is_heard_in_break_;
  bool is_heard_ = false;
  Key held_ = key::none;
  Key coming_ = key::none;
  bool waits_ = false;
  bool misses_ = false;  // This frame, as RealTimeSeat would have it.
  int frames_late_ = 0;
  int opening_frames_ = 0;
  const Matchup& matchup_;
  std::unique_ptr<DelayLine> own_delay_;
  Controls controls_;
};

}  // namespace icebreaker

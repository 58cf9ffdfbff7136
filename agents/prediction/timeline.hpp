// Delay compensation, first half: what a bot knows for certain about the present.
//
// That is the last frame it was shown, every key of its own since then, and whether it had control
// after each. Only the opponent's keys are missing.
#pragma once

#include <vector>

#include "agents/prediction/key_log.hpp"
#include "agents/prediction/rolling_forecast.hpp"

namespace icebreaker {

// A blank sprite becomes one that is right for the body of most characters.
Matchup with_sprites_guessed(Matchup matchup);

class Timeline {
 public:
  // All that it has been told. The rest can be worked out again.
  struct Snapshot {
    Matchup matchup;
    int revision = 0;
    State known;
    bool in_control = false;
    KeyLog log;
  };

  // A referee may give the true matchup, which must outlive this. It takes the place of the guess
  // when the first frame would have corrected that, so that many games can read one copy.
  Timeline(const GameData& game, Side side, const Matchup* shared = nullptr);

  // Call these in turn on every frame.
  void observe(const FrameData& frame, bool in_control);
  void record_answer(Key answer) { log_.record_answer(answer); }

  [[nodiscard]] Side side() const { return side_; }
  // It is partly a guess until the first frame is shown. `revision` counts the corrections.
  [[nodiscard]] const Matchup& matchup() const {
    return own_matchup_.empty() ? *shared_ : own_matchup_.front();
  }
  [[nodiscard]] int revision() const { return revision_; }

  // The last state shown, or the opening before that, with our own key history restored.
  [[nodiscard]] const State& known() const {
    if (!keys_restored_) restore_own_keys();
    return known_;
  }
  // The frame on which the next answer is played: 0 throughout the break.
  [[nodiscard]] int next_frame() const { return log_.next_frame; }
  [[nodiscard]] bool in_control() const { return in_control_; }

  // For frames from known().frame up to, but not including, next_frame().
  [[nodiscard]] Key own_key(int frame) const { return log_[frame].key; }
  // Unknown for a frame that we missed.
  [[nodiscard]] std::optional<bool> control_after(int frame) const { return log_[frame].control; }

  // The present if the opponent has only held its walk, crouch or guard since known().
  [[nodiscard]] State predict() const { return forecast().state; }
  // It lasts until the next frame is observed.
  [[nodiscard]] const Forecast& forecast() const;

  [[nodiscard]] Snapshot snapshot() const;
  // For a timeline that shares no matchup.
  void restore(const Snapshot& snapshot);

 private:
  bool correct_matchup(const FrameData& frame);
  void begin_round();
  void forget_the_past();
  void advance_to(int frame);
  void restore_own_keys() const;

  Side side_;
  bool in_control_ = false;
  const Matchup* shared_;
  int revision_ = 0;
  KeyLog log_;
  // These are brought up to date only when they are asked for.
  mutable bool keys_restored_ = true;
  mutable KeyHistory own_keys_;
  mutable int own_keys_end_ = 0;  // The first frame that is not in them.
  mutable State known_;
  mutable RollingForecast forecast_;
  // Empty once the shared one takes its place, or thousands of environments would each keep a copy.
  std::vector<Matchup> own_matchup_;
};

}  // namespace icebreaker

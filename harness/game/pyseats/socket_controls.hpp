// A policy's controls on a server of 7.x. They ask and press as its seat in a ladder does.
#pragma once

#include "harness/game/pyftg/round_length.hpp"
#include "harness/game/referee/view.hpp"
#include "native/rule_watch.hpp"

namespace icebreaker {

// For one game. On each frame call observe(), then take() if it waits(), then key().
class SocketControls {
 public:
  // The matchup's rules, mode and round length hold until the server shows otherwise.
  // Throws InputError if the view needs art that the venue lacks.
  SocketControls(const Matchup& matchup, Side side, View view, const Venue& venue);

  // Only a picture needs the undelayed state, and throws InputError without it. Returns a line for
  // the user, if there is news of the rules.
  std::optional<std::string> observe(FrameData shown, bool in_control,
                                     const std::optional<State>& undelayed);
  // In place of that, for a policy that plays by sound. It takes a blind_frame(), and the server's
  // raw audio.
  void listen(const FrameData& shown, bool in_control, std::string_view raw_audio);
  // Whether that frame was the first of its round.
  [[nodiscard]] bool has_begun_a_round() const { return has_begun_a_round_; }
  [[nodiscard]] bool waits() const { return controls_.wants_action(); }
  [[nodiscard]] View::Sources sources() const {
    return {controls_, present_, matchup_, tables_, side_, art_, &heard_};
  }
  void take(int action) { controls_.take(action); }
  Key key() { return held_ = controls_.key(); }
  void end_round(const RoundResult& result);

  [[nodiscard]] const View& view() const { return view_; }
  [[nodiscard]] const Matchup& matchup() const { return matchup_; }

 private:
  void notice_new_round(const FrameData& shown);
  void pass_the_break();

  Matchup matchup_;
  Side side_;
  View view_;
  MoveTables tables_;
  Controls controls_;
  RuleWatch watch_;
  pyftg::RoundLength length_;
  FrameData shown_;
  State present_;
  Art art_;
  SoundBlock heard_{};
  Key held_ = key::none;
  bool is_between_rounds_ = true;
  bool has_begun_a_round_ = false;
};

}  // namespace icebreaker

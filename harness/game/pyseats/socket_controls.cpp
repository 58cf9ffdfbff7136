#include "harness/game/pyseats/socket_controls.hpp"

#include <utility>

#include "simulator/error.hpp"

namespace icebreaker {

SocketControls::SocketControls(const Matchup& matchup, Side side, View view, const Venue& venue)
    : matchup_(matchup),
      side_(side),
      view_(view),
      tables_(matchup),
      controls_({matchup}, tables_, side, view.interface),
      watch_(matchup),
      length_(matchup.round_frames),
      art_(view.art_for(matchup, venue)) {}

std::optional<std::string> SocketControls::observe(FrameData shown, bool in_control,
                                                   const std::optional<State>& undelayed) {
  notice_new_round(shown);
  length_.tell(shown);
  std::optional<std::string> news = watch_.observe(shown);
  shown.rules = watch_.rules();
  if (!shown.empty) shown.correct(matchup_);
  if (view_.is_picture() && !shown.empty) {
    if (!undelayed || undelayed->frame == shown.state.frame)
      throw InputError(
          "The observation 'display' is drawn from the undelayed frame, which was not sent. Start "
          "serve without --fair.");
    present_ = *undelayed;
  }
  controls_.observe(shown_ = shown, in_control);
  return news;
}

void SocketControls::listen(const FrameData& shown, bool in_control, std::string_view raw_audio) {
  notice_new_round(shown);
  heard_ = block_in_raw(raw_audio);
  controls_.observe(shown_ = shown, in_control);
}

void SocketControls::notice_new_round(const FrameData& shown) {
  // In real time, a slow player may never be told that a round has ended.
  const bool went_back = !shown_.empty && (shown.empty || shown.state.frame < shown_.state.frame);
  has_begun_a_round_ = std::exchange(is_between_rounds_, false) || went_back;
  if (has_begun_a_round_) pass_the_break();
}

// Nothing is sent in it, and the last key stays held.
void SocketControls::pass_the_break() {
  shown_ = {};
  for (int frame = 0; frame < break_frames; ++frame) {
    controls_.observe(shown_, false);
    controls_.key();
  }
  controls_.replace_key(held_);
}

void SocketControls::end_round(const RoundResult& result) {
  length_.learn(result);
  is_between_rounds_ = true;
}

}  // namespace icebreaker

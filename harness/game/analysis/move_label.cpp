#include "harness/game/analysis/move_label.hpp"

namespace icebreaker {
namespace {

bool gives_the_keys(Action action, std::span<const PlayedFrame> frames,
                    const Character& character) {
  MoveEntry entry(action, frames.front().believed, character);
  for (const PlayedFrame& frame : frames) {
    if (entry.is_over() || frame.stopped_unseen) break;
    if (entry.key(frame.believed, character, frame.number) != frame.key) return false;
  }
  return true;
}

// Entering a special also begins a crouch and a walk, so what gives up control counts first.
Action move_begun(std::span<const PlayedFrame> frames, const Character& character,
                  const ActionList& options) {
  const auto weight = [&](Action action) {
    return !character[action].control                         ? 3
           : action == Action::stand || action == Action::air ? 1
                                                              : 2;
  };
  const auto is_option = [&](Action action) { return std::ranges::count(options, action) > 0; };
  Action best = is_option(resting_move.action) ? resting_move.action : options.front();
  int most = 0;
  for (const PlayedFrame& frame : frames) {
    if (!frame.started || !is_option(*frame.started) || weight(*frame.started) <= most) continue;
    best = *frame.started;
    most = weight(best);
  }
  return best;
}

}  // namespace

MoveLabel label_move(std::span<const PlayedFrame> frames, const Character& character) {
  frames = frames.first(std::min<std::size_t>(frames.size(), label_frames));
  const ActionList options = options_for(frames.front().believed, character);
  ActionList fitting;
  for (const Action action : options) {
    if (gives_the_keys(action, frames, character)) fitting.push_back(action);
  }
  if (fitting.size() == 1) return {fitting.front(), true};
  return {move_begun(frames, character, fitting.empty() ? options : fitting)};
}

}  // namespace icebreaker

// Holds frames back, so that an agent sees them later than the server shows them.
#pragma once

#include <algorithm>
#include <deque>

#include "agents/agent.hpp"

namespace icebreaker {

class ReactionDelay {
 public:
  // Takes every frame, and returns the one to act on, until the next call. When the delay grows, a
  // frame is shown again, so time never runs backwards.
  const FrameData& pass(const FrameData& frame, int extra_frames) {
    const bool follows = !frame.empty && !held_.empty() && held_.back().round == frame.round &&
                         held_.back().state.frame <= frame.state.frame;
    if (!follows || extra_frames == 0) held_.clear();
    if (frame.empty || extra_frames == 0)
      return frame;  // NOLINT(bugprone-return-const-ref-from-parameter): a shown frame lasts.
    held_.push_back(frame);
    const int longest = std::clamp(most_hidden_frames - frame.hidden, 0, extra_frames);
    while (held_.front().state.frame + longest < frame.state.frame) held_.pop_front();
    FrameData& late = held_.front();
    late.hidden = frame.hidden + frame.state.frame - late.state.frame;
    return late;
  }

 private:
  std::deque<FrameData> held_;
};

}  // namespace icebreaker

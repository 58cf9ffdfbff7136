#pragma once

#include "agents/agent.hpp"

namespace icebreaker::pyftg {

// The protocol does not give a round's length, so a player holds one until it is shown wrong.
class RoundLength {
 public:
  explicit RoundLength(int frames) : frames_(frames) {}

  [[nodiscard]] int frames() const { return frames_; }

  // Fills it in. Were it too short, an agent would take the round to be over.
  void tell(FrameData& shown) {
    while (!shown.empty && shown.state.frame + hidden_frames > frames_)
      frames_ += competition_round_frames;
    shown.round_frames = frames_;
  }

  void learn(const RoundResult& result) {
    const bool may_be_a_knockout = std::min(result.hp.p1, result.hp.p2) == 0;
    if (!may_be_a_knockout && result.frames > 0) frames_ = result.frames;
  }

 private:
  int frames_;
};

}  // namespace icebreaker::pyftg

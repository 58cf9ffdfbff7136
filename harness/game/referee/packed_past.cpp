#include "harness/game/referee/packed_past.hpp"

#include "simulator/step.hpp"

namespace icebreaker {

bool PackedPast::catch_up(State start) {
  const int last = first_frame_ + static_cast<int>(keys_.size());
  while (start.frame < last - hidden_frames)
    icebreaker::step(start, rules_.matchup, *keys_from(start.frame));
  frame_ = start.frame;
  if (!lanes::fits_lanes(start) || !ring_[slot(frame_)].pack(start, rules_.matchup)) return false;
  while (present().has_room() && frame_ < last) play_alone(next_leg(keys_from(frame_)));
  return present().has_room();
}

}  // namespace icebreaker

// A bot's own keys and control flags of the latest frames, and how far the round has come.
#pragma once

#include <algorithm>

#include "agents/agent.hpp"

namespace icebreaker {

struct KeyLog {
  struct Entry {
    Key key = key::none;
    std::optional<bool> control;  // After the frame. Unknown for one that we missed.
  };
  static constexpr int size = 64;
  static_assert(size > history_frames + most_hidden_frames + 1);

  const Entry& operator[](int frame) const { return entries[frame % size]; }
  void record_answer(Key answer) { entries[next_frame % size] = {answer, std::nullopt}; }

  // When frames were missed, our last answer was late: the server repeated the one before it, and
  // took the late one only for the last frame of the gap.
  void advance_to(int frame, bool in_control) {
    if (frame > next_frame + 1) {
      const Key late = (*this)[next_frame].key;
      const Key repeated = next_frame > 0 ? (*this)[next_frame - 1].key : late;
      for (int missed = std::max(next_frame, frame - size); missed < frame; ++missed)
        entries[missed % size] = {missed == frame - 1 ? late : repeated, std::nullopt};
    }
    next_frame = frame;
    entries[(frame - 1) % size].control = in_control;
  }

  int next_frame = 0;  // On which the next answer is played: 0 throughout the break.
  std::array<Entry, size> entries{};
};

}  // namespace icebreaker

// Friction and gravity: for one frame, as the step applies them, and summed over many.
#pragma once

#include <algorithm>
#include <cstdlib>

namespace icebreaker {

inline constexpr int friction = 1;  // Pixels a frame that vx loses on each frame on the ground.
inline constexpr int gravity = 1;   // Pixels a frame that vy gains on each frame in the air.

constexpr int after_friction(int vx) { return vx - std::clamp(vx, -friction, friction); }

inline constexpr int fastest_drift = 1000;  // It keeps the arithmetic within an int.

struct Drift {
  int x = 0;
  int y = 0;
  bool landed = false;
};

// How far a body coasts from this height above the floor. Until it meets a wall, the ceiling or
// the other body, this equals the step, but for x after a landing, when it keeps its speed.
inline Drift drift(int vx, int vy, int height, int frames) {
  vx = std::clamp(vx, -fastest_drift, fastest_drift);
  vy = std::clamp(vy, -fastest_drift, fastest_drift);
  const auto triangle = [](int count) { return count * (count - 1) / 2; };
  if (height <= 0 && vy >= 0) {
    const int sliding = std::min(frames, (std::abs(vx) + friction - 1) / friction);
    const int distance = sliding * std::abs(vx) - friction * triangle(sliding);
    return {vx < 0 ? -distance : distance, 0, true};
  }
  const int fall = vy * frames + gravity * triangle(frames);
  return {vx * frames, std::min(fall, height), fall >= height};
}

}  // namespace icebreaker

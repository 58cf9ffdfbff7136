// The game's vocabulary: sides, keys, stances and boxes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace icebreaker {

inline constexpr int stage_width = 960;
inline constexpr int floor_y = 640;
inline constexpr int max_energy = 300;
inline constexpr int frames_per_second = 60;

enum class Side : std::uint8_t { p1, p2 };
inline constexpr std::array both_sides{Side::p1, Side::p2};

constexpr Side other(Side side) { return side == Side::p1 ? Side::p2 : Side::p1; }
constexpr const char* name_of(Side side) { return side == Side::p1 ? "P1" : "P2"; }

template <class T>
struct PerSide {
  T p1;
  T p2;

  constexpr T& operator[](Side side) { return side == Side::p1 ? p1 : p2; }
  constexpr const T& operator[](Side side) const { return side == Side::p1 ? p1 : p2; }
  bool operator==(const PerSide&) const = default;
};

// For picking a side with no branch.
template <class T>
constexpr std::array<T, 2> as_array(const PerSide<T>& both) {
  return {both.p1, both.p2};
}

// The buttons and screen directions held on one frame, with the bits of a replay file.
using Key = std::uint8_t;
namespace key {
inline constexpr Key none = 0;
inline constexpr Key a = 1;
inline constexpr Key b = 2;
inline constexpr Key c = 4;
inline constexpr Key down = 8;
inline constexpr Key left = 16;
inline constexpr Key right = 32;
inline constexpr Key up = 64;
inline constexpr Key buttons = a | b | c;
inline constexpr Key all = 127;
}  // namespace key

// Motion.csv calls this the state.
enum class Stance : std::uint8_t { stand, crouch, air, down };

enum class AttackType : std::uint8_t { none, high, middle, low, grab };

struct Box {
  int left = 0;
  int right = 0;
  int top = 0;
  int bottom = 0;

  [[nodiscard]] constexpr int centre_x() const { return (left + right) / 2; }
  // Sharing only an edge counts.
  [[nodiscard]] constexpr bool overlaps(const Box& box) const {
    // One branch on the four signs is predicted far better than four branches.
    return ((box.right - left) | (right - box.left) | (box.bottom - top) | (bottom - box.top)) >= 0;
  }
  bool operator==(const Box&) const = default;
};

}  // namespace icebreaker

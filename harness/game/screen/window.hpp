// The official game's window: the scene, with its background, bars, text and hit effects.
#pragma once

#include "agents/prediction/stored_state.hpp"
#include "harness/game/screen/scene.hpp"
#include "simulator/contact.hpp"

namespace icebreaker {

// A hit effect, or an uppercut's flash.
struct Flash {
  Side side = Side::p1;
  int combo = 0;  // The hit's place in it. It is 0 for an uppercut.
  Box box;
  int frames_left = 1;

  // It has no picture if there is no art for it.
  [[nodiscard]] Placement placement(const Matchup& matchup, const Art& art) const;
};

// All that the window shows after one frame.
struct WindowFrame {  // NOLINT(bugprone-exception-escape): as a StoredState, it moves by copying.
  // Takes the state after each frame in turn, or else any state, which then has no flashes.
  void advance(const State& present, const Matchup& matchup);

  int round = 1;
  StoredState state;  // Its frame is 0 while the window waits for the round.
  std::vector<Flash> flashes;
};

struct WindowStyle {
  // 4.50 and 5.2 draw with OpenGL, and 7.x with Java.
  enum class Version : std::uint8_t { v4_50, v7 };

  Version version = Version::v7;
  Background background = Background::picture;
  int inverted_player = 0;
};

// The top row comes first.
void draw_window(const WindowFrame& frame, const Matchup& matchup, const Art& art,
                 WindowStyle style, ScreenShape shape, std::span<std::uint8_t> picture);

// The same of any state, even one before the round's first frame. The frame gives only its round
// and its flashes.
void draw_window(const WindowFrame& frame, const State& state, const Matchup& matchup,
                 const Art& art, WindowStyle style, ScreenShape shape,
                 std::span<std::uint8_t> picture);

}  // namespace icebreaker

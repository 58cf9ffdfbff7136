// The art and the sound of one game, as the page of `play` is sent them.
#pragma once

#include "agents/formats/json.hpp"
#include "harness/game/screen/window.hpp"
#include "harness/game/sound/soundtrack.hpp"

namespace icebreaker {

class PageMedia {
 public:
  // The matchup must outlive it. Throws InputError if a file is damaged.
  PageMedia(const Matchup& matchup, const Venue& venue);

  // Every picture's file in base64, and the background's place among them.
  [[nodiscard]] Json art_json() const;

  void begin_round() { soundtrack_.begin_round(); }
  // Takes a round's opening state, and then the state after each frame. It adds "sprites" and
  // "sound" to that frame's message.
  void add_to(Json& message, const State& present);

 private:
  void number(const Animation& animation);
  [[nodiscard]] Json placement_json(const Placement& placement) const;

  const Matchup& matchup_;
  Art art_;
  std::vector<const Picture*> pictures_;
  std::map<const Picture*, int> numbers_;
  WindowFrame window_;
  Soundtrack soundtrack_;
};

}  // namespace icebreaker

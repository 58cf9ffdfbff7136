// The pictures of one game, which are drawn only when its bot asks. Screen.java is the other end.
#pragma once

#include <deque>

#include "harness/game/screen/window.hpp"

namespace icebreaker {

class JarScreen {
 public:
  JarScreen(Matchup matchup, Venue venue, WindowStyle::Version version)
      : matchup_(std::move(matchup)), venue_(std::move(venue)), version_(version) {}

  void begin_round();
  void see(const State& present);
  // Of what was last seen, by which the bot asks for it.
  [[nodiscard]] int number() const { return first_number_ + static_cast<int>(moments_.size()) - 1; }

  // Nothing if the request is malformed. Throws InputError if the art is missing or damaged.
  std::optional<std::string> picture(std::string_view request);

 private:
  struct Moment {
    WindowFrame frame;  // In the break, the last of the round before.
    bool is_break = true;
  };

  void keep(const Moment& moment);

  Matchup matchup_;
  Venue venue_;
  WindowStyle::Version version_;
  std::optional<Art> art_;
  // A bot may keep its ScreenData objects, and look at them later.
  std::deque<Moment> moments_{1};
  int first_number_ = 0;
  int round_ = 0;
};

}  // namespace icebreaker

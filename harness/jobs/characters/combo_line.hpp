// A line of play in which P1 attacks with real keys, and P2 presses nothing.
#pragma once

#include "simulator/contact.hpp"

namespace icebreaker {

struct ComboLine {
  struct Hit {
    Action move;
    int frame;  // The number of frames played with it.
    int damage;
  };
  enum class Event : std::uint8_t { none, hit, escape };

  // Plays one frame. The victim escapes by having control after the first hit.
  Event play(const Matchup& matchup, Key key);
  [[nodiscard]] int damage() const;
  // As assignment, but several times faster.
  void assign(const ComboLine& line);

  State state;
  std::vector<Key> keys;  // Since the set-up.
  std::vector<Hit> hits;
};

// How a search begins. Its keys lead there from the opening of a round, so that a replay can too.
struct ComboSetUp {
  ComboSetUp(const Matchup& matchup, bool in_corner, bool with_energy);

  State state;
  std::vector<PerSide<Key>> keys;
  bool cornered = false;
};

}  // namespace icebreaker

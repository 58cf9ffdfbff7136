// A search for combos that cannot be escaped: runs of hits between which the victim never has
// control. What it finds is real, but it is a beam search, and a longer one may exist.
#pragma once

#include "harness/base/tables/table.hpp"
#include "harness/jobs/characters/combo_line.hpp"
#include "simulator/replay.hpp"

namespace icebreaker {

struct Combo {
  // Such as "STAND_A, STAND_B", or "STAND_A, then (CROUCH_A) over and over".
  [[nodiscard]] std::string moves_text() const;
  // Where its first hit is in its replay.
  [[nodiscard]] int first_frame() const;

  ComboSetUp set_up;
  ComboLine line;
  bool may_throw = false;
  // A loop's keys have been seen to hold the victim for a whole round.
  int hits_before_loop = 0;
  int hits_in_loop = 0;
  bool cut_short = false;  // It was still going when the search stopped.
};

class ComboSearch {
 public:
  // The character is its own victim, in time mode, so that no knock-out ends a combo.
  ComboSearch(const Character& character, RuleSet rules);

  // The longest from mid-stage and from the corner, without energy and with. Loops with throws are
  // common and would hide any other, so each search is made without throws first.
  [[nodiscard]] const std::vector<Combo>& combos() const { return combos_; }
  // The first loop, if there is one.
  [[nodiscard]] const Combo& longest() const;
  [[nodiscard]] Replay replay_of(const Combo& combo) const;
  [[nodiscard]] Table table() const;

 private:
  Matchup matchup_;
  std::vector<Combo> combos_;
};

}  // namespace icebreaker

// The ways in which a hypothesis may go on for one frame.
#pragma once

#include "agents/blind/tracking/evidence.hpp"
#include "agents/blind/tracking/hypothesis.hpp"

namespace icebreaker {

struct Branch {
  // A change that the rules do not allow, by which a wrong hypothesis finds the fight again.
  enum class Repair : std::uint8_t {
    none,
    frees,         // The opponent can do its action after all.
    late_key,      // Ours came too late, so the last was played again.
    own_move,      // We begin `move`, though our keys would not.
    lacks_energy,  // We cannot afford `move`.
    lands,
    is_thrown,
    gains_energy,
    weakens,  // To the HP at which the heart beats.
    other_rules,
  };

  Action theirs = Action::stand;
  double cost = 0;
  Repair repair = Repair::none;
  Side side = Side::p1;  // Whom it lands, throws, charges or weakens.
  Action move = Action::neutral;
};

// The opponent's silent choices, and those that the onsets hint at. `may_force` adds the hinted
// ones that it seems unable to make.
void add_choices(const Hypothesis& parent, const Evidence& evidence, bool may_force,
                 std::vector<Branch>& branches);
// For when no choice explains the frame. Each repair goes with the opponent's likeliest choice.
void add_repairs(const Hypothesis& parent, const Evidence& evidence, Action theirs,
                 std::vector<Branch>& branches);

// Makes the branch's repair, but for a change of rules, and returns the keys to play.
PerSide<Key> begin_branch(const Branch& branch, const Evidence& evidence, Hypothesis& hypothesis);

}  // namespace icebreaker

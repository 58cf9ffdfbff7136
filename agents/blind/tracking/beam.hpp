// The likeliest accounts of a round, as in a speech recogniser's beam search. Each is played on the
// exact simulator, with the game's own rules of sound, and scored against the evidence.
#pragma once

#include "agents/blind/tracking/branches.hpp"

namespace icebreaker {

// The cheapest comes first. It keeps its hypotheses' memory from one use to the next.
class Beam {
 public:
  void clear() { size_ = 0; }
  Hypothesis& add(const Hypothesis& hypothesis);
  [[nodiscard]] std::span<const Hypothesis> all() const { return {items_.data(), size_}; }
  // Counting what each still owes.
  [[nodiscard]] const Hypothesis& best() const;

 private:
  std::vector<Hypothesis> items_;
  std::size_t size_ = 0;
};

class BeamSearch {
 public:
  // One for each set of rules. They must outlive it.
  using Matchups = std::array<Matchup, all_rule_sets.size()>;
  explicit BeamSearch(const Matchups& matchups) : matchups_(matchups) {}

  // Plays the evidence's frame.
  void advance(const Beam& parents, const Evidence& evidence, Beam& next);

 private:
  struct Child {
    double cost;
    double owed;
    std::size_t place;  // In children_.
    std::size_t parent;
    Action theirs;
  };

  void play_branches(const Beam& parents, std::size_t parent, const Evidence& evidence);
  void keep_best(Side own, Beam& next);

  const Matchups& matchups_;
  Beam children_;
  std::vector<Child> ranking_;
  std::vector<Branch> branches_;
  std::vector<Contact> contacts_;
  std::vector<FighterEvent> events_;
};

}  // namespace icebreaker

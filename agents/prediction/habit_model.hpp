// Learns one side's habits from the frames shown.
//
// An action's rate is how often it was chosen when it was affordable. A situation that has seldom
// been seen borrows from others at the same range, those from all ranges, and those from a prior.
#pragma once

#include <boost/container/static_vector.hpp>

#include "agents/prediction/habit_prior.hpp"

namespace icebreaker {

// What a side chose on the frame between two states. None if it had no choice, or frames were
// missed.
std::optional<Action> choice_between(const State& before, const State& after, Side side);

void deal_deck(const ActionWeights& weights, std::span<Action, Habits::deck_size> deck,
               Random& random);

class HabitModel {
 public:
  struct Settings {
    double randomness = 0;      // Of the prior.
    double prior_strength = 0;  // How many choices the borrowed rates are worth.
    double retention = 1;       // What is left of older choices after each new one.
  };

  struct Tally {
    ActionWeights chosen{};
    ActionWeights affordable{};
  };
  using Tallies = std::array<Tally, Situation::count>;

  HabitModel(const Matchup& matchup, Side side, const Settings& settings);

  // Learns nothing unless `after` directly follows `before`.
  void observe(const State& before, const State& after, const Matchup& matchup) {
    observe(before, after, matchup, situation_of(before, matchup, side_));
  }
  // The same, for a side that believed itself to be in this situation.
  void observe(const State& before, const State& after, const Matchup& matchup, Situation believed);

  // Deals the decks again if anything new has been seen.
  const Habits& habits(Random& random);

  [[nodiscard]] const Tallies& tallies() const { return tallies_; }
  void restore(const Tallies& tallies);

 private:
  struct Choice {
    int situation;
    int energy;
    Action action;
  };

  void count(const Choice& choice, float weight, const Character& character);
  void deal_decks(bool airborne, Random& random);

  Settings settings_;
  SituationWeights prior_;
  Tallies tallies_{};
  Habits habits_;
  // The last frames spent in control, which may yet turn out to be the motion of a special.
  boost::container::static_vector<Choice, Pilot::lead_frames> undecided_;
  float unused_weight_ = 1;  // Counted since the decks were dealt.
  Side side_;
};

// An opponent's habits as text, to be kept between games. These are in habit_memory.cpp.
std::string habit_memory_text(const HabitModel::Tallies& tallies);
// Throws InputError if the text is damaged.
HabitModel::Tallies parse_habit_memory(std::string_view text);

}  // namespace icebreaker

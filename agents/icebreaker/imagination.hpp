// Plays out possible worlds in which both sides see 15 frames late, as they really do.
//
// We follow the network. The opponent follows it too, from its own seat, as far as the network has
// foretold its moves so far; otherwise it follows its habits. Either way it reacts only to what it
// could have seen.
#pragma once

#include "agents/icebreaker/impatience.hpp"
#include "agents/icebreaker/intuition.hpp"
#include "agents/icebreaker/resemblance.hpp"
#include "agents/parameters.hpp"
#include "agents/prediction/chronicle.hpp"
#include "agents/prediction/habit_model.hpp"

namespace icebreaker {

class Imagination {
 public:
  struct Settings {
    explicit Settings(Parameters& parameters);

    int frames;
    Resemblance::Settings resemblance;
    double discount;
    double foresight;
    double defence;
    double victory;
    double impatience;
  };

  // The timeline, the policy and the model must outlive this.
  Imagination(const Timeline& timeline, const Policy& policy, HabitModel& their_habits,
              const Settings& settings);

  // Learns from the frame just shown. Call it on every frame.
  void observe(Random& random);

  // Fills in the hidden frames. The same seed gives the same world. Returns how badly it disagrees
  // with our control flag.
  int enter_world(std::uint64_t seed);
  // What beginning this move now is worth in that world, in HP.
  double try_move(MoveEntry move);

  const Policy::Opinion& opinion_of(const Forecast& belief) { return intuition_.of(belief, side_); }
  [[nodiscard]] double familiarity() const { return resemblance_.familiarity(); }

 private:
  // If so, belief_ is what it chooses from.
  bool is_choosing(Side side, const MoveEntry& move, int frame);
  Key their_key(MoveEntry& move, int frame);
  Action their_choice(Random dice);
  double prospects(const State& state);
  [[nodiscard]] double standing(const State& state) const;

  const Timeline& timeline_;
  const Matchup& matchup_;
  HabitModel& habit_model_;
  const Habits* habits_ = nullptr;
  Settings settings_;
  Side side_;
  Chronicle chronicle_;
  Intuition intuition_;
  Impatience impatience_;
  Resemblance resemblance_;
  Forecast belief_;
  double discount_per_frame_;
  int last_shown_ = -1;
  std::uint64_t world_ = 0;
  MoveEntry their_present_move_;
};

}  // namespace icebreaker

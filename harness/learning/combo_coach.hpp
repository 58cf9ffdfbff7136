// Shows a learner the combos that chance would take too long to find, as in expert iteration
// (Anthony, Tian and Barber, 2017). Whenever the opponent is sure to be helpless, it looks for a
// route without a gap, and names its moves.
#pragma once

#include "agents/icebreaker/routes/route_search.hpp"

namespace icebreaker {

class ComboCoach {
 public:
  // The matchup must outlive this.
  ComboCoach(const Matchup& matchup, Side side) : search_(matchup, side), side_(side) {}

  std::optional<Action> operator()(const Forecast& forecast);

 private:
  RouteSearch search_;
  Side side_;
  Route route_;
  std::size_t next_step_ = 0;
  int rests_until_ = 0;  // A frame.
};

}  // namespace icebreaker

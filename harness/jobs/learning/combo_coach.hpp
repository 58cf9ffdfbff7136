// Shows a learner the combos that chance would take too long to find, as in expert iteration
// (Anthony, Tian and Barber, 2017). Whenever the opponent is sure to be helpless, it looks for a
// route without a gap, and names its moves.
#pragma once

#include <memory>

#include "agents/icebreaker/routes/route_search.hpp"

namespace icebreaker {

// What it looks for. A knock-down often does the most damage soon, but it ends a loop.
enum class Coaching : std::uint8_t { loops, damage };

class ComboCoach {
 public:
  // The matchup must outlive this.
  ComboCoach(const Matchup& matchup, Side side, Coaching aim)
      : rules_(std::make_shared<BatchRules>(matchup)),
        search_(matchup, side),
        side_(side),
        aim_(aim) {}

  std::optional<Action> operator()(const Forecast& forecast);

 private:
  std::shared_ptr<const BatchRules> rules_;
  RouteSearch search_;
  Side side_;
  Coaching aim_;
  Route route_;
  int rests_until_ = 0;  // A frame.
};

}  // namespace icebreaker

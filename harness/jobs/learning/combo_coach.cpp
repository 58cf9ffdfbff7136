#include "harness/jobs/learning/combo_coach.hpp"

namespace icebreaker {
namespace {

struct CoachingSearch {
  RouteSearch::Weights weights;
  RouteSearch::Scope scope;
  double least_gain;
};
constexpr CoachingSearch loops_coaching_search{loop_weights, {.horizon = 180, .width = 3}, -40};
constexpr CoachingSearch damage_coaching_search{
    {.pace = 0.5, .energy = 0.3, .tempo = 0.2, .closeness = 3}, {.horizon = 120, .width = 3}, -30};
// A route's last steps were chosen with no thought of what follows.
constexpr int untrusted_frames = 50;
// A search that has failed would fail again from the next choices.
constexpr int rest_frames = 20;

}  // namespace

std::optional<Action> ComboCoach::operator()(const Forecast& forecast) {
  const State& state = forecast.state;
  if (forecast.their_free_frames > 0 || forecast.surprising_frames > 0 ||
      state.fighters[other(side_)].control)
    return std::nullopt;
  const bool is_on_route = route_.leads_on_from(state);
  const bool is_resting = state.frame < rests_until_ && state.frame + rest_frames >= rests_until_;
  const bool has_enough =
      is_on_route && (route_.knocks_out || route_.end_frame - state.frame > untrusted_frames);
  if (!has_enough && !is_resting) {
    const CoachingSearch& coaching_search =
        aim_ == Coaching::loops ? loops_coaching_search : damage_coaching_search;
    search_.begin(state, coaching_search.weights, coaching_search.scope);
    if (is_on_route) search_.try_moves(route_.moves(route_.next));
    search_.finish(*rules_);
    if (Route found = search_.best(); found.is_worth(coaching_search.least_gain)) {
      route_ = std::move(found);
    } else {
      rests_until_ = state.frame + rest_frames;
    }
  }
  return route_.follow(state);
}

}  // namespace icebreaker

#include "harness/learning/combo_coach.hpp"

namespace icebreaker {
namespace {

constexpr RouteSearch::Weights coached_weights{
    .pace = 0.5, .energy = 0.3, .tempo = 0.2, .closeness = 3};
constexpr RouteSearch::Scope coached_scope{.horizon = 120, .width = 3};
constexpr double least_coached_gain = -30;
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
  const bool is_on_route = next_step_ < route_.steps.size() && route_.steps[next_step_].fits(state);
  const bool is_resting = state.frame < rests_until_ && state.frame + rest_frames >= rests_until_;
  const bool has_enough =
      is_on_route && (route_.knocks_out || route_.end_frame - state.frame > untrusted_frames);
  if (!has_enough && !is_resting) {
    search_.begin(state, coached_weights, coached_scope);
    if (is_on_route) search_.try_moves(std::span<const Action>(route_.moves()).subspan(next_step_));
    search_.advance(INT64_MAX, {});
    if (Route found = search_.best(); found.is_worth(least_coached_gain)) {
      route_ = std::move(found);
      next_step_ = 1;
      return route_.steps.front().move;
    }
    rests_until_ = state.frame + rest_frames;
  }
  if (!is_on_route) return std::nullopt;
  return route_.steps[next_step_++].move;
}

}  // namespace icebreaker

#include "agents/icebreaker/routes/route.hpp"

namespace icebreaker {

std::uint64_t digest_of(const State& state, int pixels_alike) {
  std::uint64_t sum = state.projectiles.size();
  for (const Side side : both_sides) {
    const Fighter& f = state.fighters[side];
    for (const int value : {f.x / pixels_alike, f.y / pixels_alike, f.vx, f.vy, f.energy,
                            f.control ? -1 : f.timer * action_count + index_of(f.action)})
      sum = (sum + value) * 0x9e3779b97f4a7c15U;
  }
  return sum;
}

bool Route::Step::fits(const State& state) const {
  return frame == state.frame && digest == digest_of(state);
}

std::vector<Action> Route::moves(std::size_t first) const {
  std::vector<Action> list;
  for (std::size_t i = first; i < steps.size(); ++i) list.push_back(steps[i].move);
  return list;
}

std::optional<Action> Route::follow(const State& state) {
  if (!leads_on_from(state)) return std::nullopt;
  return steps[next++].move;
}

}  // namespace icebreaker

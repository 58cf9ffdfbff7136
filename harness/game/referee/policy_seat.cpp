#include "harness/game/referee/policy_seat.hpp"

#include "agents/portable_math.hpp"

namespace icebreaker {

int PolicySeat::choose(const PolicyBatch& batch, int row, std::optional<Action> taught) {
  const Policy::Opinion& opinion = batch.opinion(row);
  const int action = taught ? gym_number_of(*taught) : draw_weighted(opinion.chances, random_);
  if (listener_) {
    listener_({batch.observation(row), batch.mask(row), action, opinion.chances[action],
               opinion.value, taught.has_value()});
  }
  return action;
}

}  // namespace icebreaker

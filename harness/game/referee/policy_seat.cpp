#include "harness/game/referee/policy_seat.hpp"

#include "agents/portable_math.hpp"

namespace icebreaker {

PolicyBatch& ChoiceQueue::batch_for(const PolicyPlay& play) {
  for (PolicyBatch& batch : batches_) {
    if (batch.is_for(*play.policy, play.temperature)) return batch;
  }
  return batches_.emplace_back(*play.policy, play.temperature);
}

void ChoiceQueue::add(PolicySeat& seat) {
  PolicyBatch& batch = batch_for(seat.play_);
  waiting_.push_back({&seat, &batch, batch.size()});
  seat.controls().encode(batch.add(seat.play_.mask(seat.controls())));
}

void ChoiceQueue::answer() {
  for (PolicyBatch& batch : batches_) {
    if (batch.size() > 0) batch.evaluate();  // The policy of an empty one may be gone.
  }
  for (const auto& [seat, batch, row] : waiting_) {
    const Policy::Opinion& opinion = batch->opinion(row);
    const std::optional<Action> taught =
        seat->coach_ ? seat->coach_(seat->controls().forecast()) : std::nullopt;
    const int action =
        taught ? gym_number_of(*taught) : draw_weighted(opinion.chances, seat->random_);
    if (seat->listener_) {
      seat->listener_({batch->observation(row), batch->mask(row), action, opinion.chances[action],
                       opinion.value, taught.has_value()});
    }
    seat->take(action);
  }
  clear();
}

void ChoiceQueue::clear() {
  for (PolicyBatch& batch : batches_) batch.clear();
  waiting_.clear();
}

}  // namespace icebreaker

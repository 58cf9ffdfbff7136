#include "harness/game/referee/step_queue.hpp"

#include "harness/base/support/interrupt.hpp"

namespace icebreaker {

PolicyBatch& StepQueue::batch_for(const PolicyPlay& play) {
  for (PolicyBatch& batch : batches_) {
    if (batch.is_for(*play.policy, play.temperature)) return batch;
  }
  return batches_.emplace_back(*play.policy, play.temperature);
}

void StepQueue::add(SteppedRound& round, Side side, PolicySeat& seat) {
  PolicyBatch& batch = batch_for(seat.play());
  choosing_.push_back({&round, &seat, &batch, batch.size(), game_, side});
  batch.add_with(
      [&](std::span<float> values) { return seat.play().mask(round.show(side, values)); });
}

void StepQueue::abandon() {
  for (PolicyBatch& batch : batches_) batch.clear();
  choosing_.clear();
  while (legs_.size() > 0) {
    for (void* owner : legs_.play_some()) static_cast<LaneRound*>(owner)->take_leg(legs_);
  }
}

std::span<const int> StepQueue::advance() {
  throw_if_interrupted();
  ready_.clear();
  const bool has_more_choices = std::ssize(choosing_) >= legs_.size() && !legs_.can_fill_a_vector();
  choosing_.size() >= full_batch || has_more_choices ? make_choices() : play_legs();
  return ready_;
}

void StepQueue::make_choices() {
  for (PolicyBatch& batch : batches_) {
    if (batch.size() > 0) batch.evaluate();  // The policy of an empty one may be gone.
  }
  for (const auto& [round, seat, batch, row, game, side] : choosing_) {
    const PolicySeat::Coach& coach = seat->coach();
    round->take(side,
                seat->choose(*batch, row, coach ? coach(round->forecast(side)) : std::nullopt));
    if (ready_.empty() || ready_.back() != game) ready_.push_back(game);
  }
  for (PolicyBatch& batch : batches_) batch.clear();
  choosing_.clear();
}

[[gnu::flatten]] void StepQueue::play_legs() {
  for (void* owner : legs_.play_some()) {
    LaneRound& round = *static_cast<LaneRound*>(owner);
    if (!round.take_leg(legs_)) continue;
    round.can_go_on() ? round.begin_frame(legs_) : ready_.push_back(round.game());
  }
}

}  // namespace icebreaker

#include "harness/game/referee/step_queue.hpp"

#include "harness/base/support/interrupt.hpp"

namespace icebreaker {
namespace {

// More rows would make the network no faster.
constexpr std::size_t full_batch = 32;

}  // namespace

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

void StepQueue::clear() {
  for (PolicyBatch& batch : batches_) batch.clear();
  choosing_.clear();
  in_lanes_.clear();
}

std::span<const int> StepQueue::advance() {
  throw_if_interrupted();
  ready_.clear();
  choosing_.size() >= std::min(full_batch, in_lanes_.size()) ? make_choices() : play_frame();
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

[[gnu::flatten]] void StepQueue::play_frame() {
  for (const InLanes& each : in_lanes_) each.round->take_answers(legs_);
  legs_.play();
  for (const InLanes& each : in_lanes_) each.round->plan_forecasts(legs_);
  legs_.play();
  std::erase_if(in_lanes_, [&](const InLanes& each) {
    if (each.round->announce()) return false;
    ready_.push_back(each.game);
    return true;
  });
}

}  // namespace icebreaker

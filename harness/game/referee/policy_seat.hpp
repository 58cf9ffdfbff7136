// Networks that play many rounds side by side. Each round goes on until a seat waits, and then one
// batch answers them all. A seat plays as the policy's agent would with the same seed.
#pragma once

#include <deque>

#include "agents/neural/policy_agent.hpp"
#include "harness/game/referee/controls_seat.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

// One choice, as a trainer needs it.
struct Decision {
  std::span<const float> observation;
  const ActionMask& mask;
  int action = 0;
  float chance = 0;
  float value = 0;
  bool is_taught = false;  // A coach chose it.
};

class PolicySeat : public ControlsSeat {
 public:
  using Listener = std::function<void(const Decision&)>;
  // It may name the move in the policy's place.
  using Coach = std::function<std::optional<Action>(const Forecast&)>;

  PolicySeat(const SharedGame& shared, Side side, PolicyPlay play, Listener listener = {},
             Coach coach = {})
      : ControlsSeat(shared, play.policy->with_known_sprites(shared.game), side,
                     play.policy->interface(), hidden_frames, true),
        play_(std::move(play)),
        listener_(std::move(listener)),
        coach_(std::move(coach)) {}

  void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side /*side*/,
                  std::uint64_t seed) override {
    random_ = Random(seed);
  }

 private:
  friend class ChoiceQueue;

  PolicyPlay play_;
  Listener listener_;
  Coach coach_;
  Random random_{0};
};

// Seats that wait, with a batch for each of their policies. For one thread.
class ChoiceQueue {
 public:
  [[nodiscard]] int size() const { return static_cast<int>(waiting_.size()); }
  // The seat must last until answer() or clear().
  void add(PolicySeat& seat);
  void answer();
  void clear();

 private:
  struct Waiting {
    PolicySeat* seat;
    const PolicyBatch* batch;
    int row;
  };

  PolicyBatch& batch_for(const PolicyPlay& play);

  std::deque<PolicyBatch> batches_;
  std::vector<Waiting> waiting_;
};

}  // namespace icebreaker

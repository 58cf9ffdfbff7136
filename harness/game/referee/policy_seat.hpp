// Networks that play many rounds side by side. Each round goes on until a seat waits, and then one
// batch answers them all. A seat plays as the policy's agent would with the same seed.
#pragma once

#include <functional>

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

  [[nodiscard]] const PolicyPlay& play() const { return play_; }
  [[nodiscard]] const Coach& coach() const { return coach_; }
  // Returns the action that is taught, or else one drawn by the opinion in this row.
  int choose(const PolicyBatch& batch, int row, std::optional<Action> taught);

 private:
  PolicyPlay play_;
  Listener listener_;
  Coach coach_;
  Random random_{0};
};

}  // namespace icebreaker

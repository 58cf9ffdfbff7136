#include "agents/agent_table.hpp"
#include "agents/scripted/random_keys.hpp"

namespace icebreaker {
namespace {

class RandomAgent : public Agent {
 public:
  explicit RandomAgent(std::uint64_t seed) : keys_(seed) {}

  void initialize(const GameData& /*game*/, Side side) override { side_ = side; }

  void get_information(const FrameData& frame, bool /*in_control*/) override {
    facing_right_ = frame.empty ? side_ == Side::p1 : frame.state.fighters[side_].facing_right;
  }

  Key input() override {
    has_chosen_ = keys_.will_choose();
    return keys_.next(facing_right_);
  }

  [[nodiscard]] std::optional<MoveEstimates> move_estimates() const override {
    if (!has_chosen_) return std::nullopt;
    MoveEstimates estimates;
    estimates.probabilities.fill(1.0 / action_count);
    return estimates;
  }

 private:
  RandomKeys keys_;
  Side side_ = Side::p1;
  bool facing_right_ = true;
  bool has_chosen_ = false;  // On this frame.
};

}  // namespace

std::unique_ptr<Agent> make_random(Parameters& /*parameters*/, std::uint64_t seed) {
  return std::make_unique<RandomAgent>(seed);
}

}  // namespace icebreaker

// MctsAi's search, without its blind spots.
#include "agents/agent_table.hpp"
#include "agents/prediction/predicting_agent.hpp"
#include "agents/search/uct.hpp"
#include "simulator/rollout.hpp"

namespace icebreaker {
namespace {

constexpr int mcts_playouts = 1000;

class Mcts : public PredictingAgent, Playouts {
 public:
  Mcts(Parameters& parameters, std::uint64_t seed)
      : uct_(parameters, mcts_playouts), random_(seed) {}

  [[nodiscard]] std::optional<MoveEstimates> move_estimates() const override {
    return has_searched_ ? uct_.estimates(options_[side()]) : std::nullopt;
  }

 private:
  Key decide(const Deadline& deadline) override {
    has_searched_ = false;
    if (timeline().next_frame() == 0) {
      move_.frames = 0;
      return key::none;
    }
    root_ = timeline().predict();
    Fighter& self = root_.fighters[side()];
    self.control = timeline().in_control();
    if (move_.frames == 0) {
      if (!self.control && self.timer > Pilot::lead_frames)
        return key_for(resting_lever, key::none, self.facing_right);
      for (const Side each : both_sides)
        options_[each] = mcts_actions(matchup().characters[each], root_.fighters[each]);
      move_ = brief_move(uct_.search(options_[side()], *this, deadline, random_), character());
      has_searched_ = true;
    }
    const KeyPress press = next_key(move_.action, self, character(), root_.frame);
    if (press.completes) --move_.frames;
    return press.key;
  }

  int play(std::span<const Action> opening) override {
    PerSide<std::array<Move, actions_per_playout>> plans{};
    for (const Side each : both_sides) {
      for (std::size_t i = 0; i < actions_per_playout; ++i) {
        const Action action =
            each == side() && i < opening.size() ? opening[i] : random_.pick(options_[each]);
        plans[each][i] = brief_move(action, matchup().characters[each]);
      }
    }
    State state = root_;
    PerSide<Pilot> pilots{};
    icebreaker::play(state, pilots, matchup(), {{.plan = plans.p1}, {.plan = plans.p2}},
                     playout_frames);
    return hp_swing(root_, state, side());
  }

  Uct uct_;
  Random random_;
  State root_;
  PerSide<ActionList> options_;
  Move move_{.frames = 0};
  bool has_searched_ = false;  // On this frame.
};

}  // namespace

std::unique_ptr<Agent> make_mcts(Parameters& parameters, std::uint64_t seed) {
  return std::make_unique<Mcts>(parameters, seed);
}

}  // namespace icebreaker

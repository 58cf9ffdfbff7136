#pragma once

#include "agents/prediction/move_runner.hpp"
#include "agents/prediction/predicting_agent.hpp"

namespace icebreaker {

// An agent that thinks in whole moves. Only choose() is left to write.
class MoveAgent : public PredictingAgent {
 public:
  void initialize(const GameData& game, Side side) override {
    PredictingAgent::initialize(game, side);
    runner_ = std::make_unique<MoveRunner>(timeline());
  }

 protected:
  // Called when a move can start. `now` is the predicted present. An action that is not among the
  // options comes to nothing.
  virtual Action choose(const State& now, const ActionList& options, const Deadline& deadline) = 0;

 private:
  Key decide(const Deadline& deadline) final {
    runner_->observe();
    if (runner_->wants_move())
      runner_->start(choose(runner_->forecast().state, runner_->options(), deadline));
    return runner_->key();
  }

  std::unique_ptr<MoveRunner> runner_;
};

}  // namespace icebreaker

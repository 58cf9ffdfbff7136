#pragma once

#include <memory>

#include "agents/prediction/timeline.hpp"

namespace icebreaker {

// An agent that keeps a Timeline. Only decide() is left to write.
class PredictingAgent : public Agent {
 public:
  void initialize(const GameData& game, Side side) override {
    timeline_ = std::make_unique<Timeline>(game, side);
  }
  void get_information(const FrameData& frame, bool in_control) override {
    timeline_->observe(frame, in_control);
  }
  void processing(const Deadline& deadline) final {
    answer_ = decide(deadline);
    timeline_->record_answer(answer_);
  }
  Key input() final { return answer_; }

 protected:
  // The key for frame timeline().next_frame().
  virtual Key decide(const Deadline& deadline) = 0;

  [[nodiscard]] const Timeline& timeline() const { return *timeline_; }
  [[nodiscard]] Side side() const { return timeline_->side(); }
  [[nodiscard]] const Matchup& matchup() const { return timeline_->matchup(); }
  [[nodiscard]] const Character& character() const { return matchup().characters[side()]; }

 private:
  std::unique_ptr<Timeline> timeline_;
  Key answer_ = key::none;
};

}  // namespace icebreaker

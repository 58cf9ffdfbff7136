#pragma once

#include "agents/prediction/timeline.hpp"
#include "simulator/batch/batch.hpp"

namespace icebreaker {

// Batch rules that follow a timeline's corrections to the matchup.
class CurrentRules {
 public:
  explicit CurrentRules(const Timeline& timeline)
      : timeline_(timeline), rules_(timeline.matchup()) {}

  // Always the same object, so a batch made from it stays good once it is filled again.
  const BatchRules& get() {
    if (revision_ != timeline_.revision()) rules_ = BatchRules(timeline_.matchup());
    revision_ = timeline_.revision();
    return rules_;
  }

 private:
  const Timeline& timeline_;
  int revision_ = 0;
  BatchRules rules_;
};

}  // namespace icebreaker

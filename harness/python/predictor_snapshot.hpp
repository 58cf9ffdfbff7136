// All that a predictor has been told, in a size that does not grow: the format
// icebreaker-predictor.
#pragma once

#include "agents/formats/json.hpp"
#include "agents/prediction/move_runner.hpp"
#include "native/rule_watch.hpp"

namespace icebreaker::python {

struct PredictorSnapshot {
  Timeline::Snapshot timeline;
  MoveRunner::Snapshot runner;
  RuleWatch::Snapshot watch;
  Key held = key::none;
  bool has_answered = true;
};

// Of the matchup it holds only what frames can correct.
Json predictor_json(const PredictorSnapshot& snapshot);
// `given` is the matchup that the predictor was made with.
PredictorSnapshot predictor_snapshot_from(Json json, const Matchup& given);

}  // namespace icebreaker::python

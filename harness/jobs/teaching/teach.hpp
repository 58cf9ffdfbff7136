// The teacher's games, as rows for the fine-tuning script of the organisers' sample.
#pragma once

#include "harness/base/support/job_control.hpp"
#include "harness/base/tables/table.hpp"
#include "harness/runs/runner/run_config.hpp"

namespace icebreaker {

// `out` is the file of rows.
struct TeachConfig : RunConfig {
  static constexpr int usual_latency_ms = 100;

  TeachConfig() { terms.latency_ms.p1 = usual_latency_ms; }

  std::string agent = "teacher";
  std::vector<std::string> against{"sample-mcts"};
  int games = 20;
  std::string instruction;
};

// Returns what was written, and how the teacher did. Throws InputError or Interrupted, and then
// leaves any file of that name as it was.
Table run_teaching(TeachConfig config, const JobControl& control = {});

}  // namespace icebreaker

// The job of `tune`: each profile in turn is trained, tuned, confirmed and installed.
#pragma once

#include "harness/base/support/job_control.hpp"
#include "harness/base/tables/table.hpp"
#include "harness/runs/runner/run_config.hpp"

namespace icebreaker {

struct TuneConfig : RunConfig {
  std::string agent = "icebreaker";
  std::string league;
  bool all = false;
  std::vector<std::string> against;
  std::string speedrunning_opponent;
  std::string profiles;
  std::vector<std::string> only;
  std::string trial;
  std::string variants = "auto";
  std::string settings;
  // Gets each profile's winner and verdict as soon as they are known.
  std::function<void(const std::vector<Table>&)> on_verdict;
};

// Returns the "profiles" and the "warnings". Throws InputError or Interrupted.
Json run_tuning(const TuneConfig& config, const JobControl& control = {});

}  // namespace icebreaker

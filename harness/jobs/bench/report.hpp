// The job of `bench`.
#pragma once

#include "harness/base/support/job_control.hpp"
#include "harness/base/tables/table.hpp"
#include "harness/runs/runner/run_config.hpp"

namespace icebreaker {

struct BenchConfig : GameConfig {
  double seconds = 1.5;  // For each row.
};

struct BenchReport {
  Json json;
  std::vector<Table> tables;
};

BenchReport run_benchmarks(const BenchConfig& config, const JobControl& control = {});

}  // namespace icebreaker

// The work of `tune`: each profile in turn is trained, tuned, confirmed and installed.
#pragma once

#include "harness/cli/shared_options.hpp"

namespace icebreaker {

struct TuneOptions : RunOptions {
  void declare(CLI::App& command) override;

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
  bool json = false;
};

ExitCode run_tune(const TuneOptions& options);

}  // namespace icebreaker

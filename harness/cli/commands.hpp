// One function a command. Results go to standard output, and all else to standard error.
#pragma once

#include "harness/cli/options.hpp"
#include "harness/tables/table.hpp"

namespace icebreaker {

ExitCode run_match(const Options& options);
ExitCode run_official_match(const Options& options);
ExitCode run_ladder(const Options& options);
ExitCode run_league(const Options& options);
ExitCode run_compare(const Options& options);
ExitCode run_replay_verify(const Options& options);
ExitCode run_replay_view(const Options& options);
ExitCode run_character_show(const Options& options);
ExitCode run_character_check(const Options& options);
ExitCode run_new(const Options& options);
ExitCode run_package(const Options& options);
ExitCode run_check(const Options& options);
ExitCode run_tune(const Options& options);
ExitCode run_train_ppo(const Options& options);
ExitCode run_train_sac(const Options& options);
ExitCode run_train_research(const Options& options);
ExitCode run_agents(const Options& options);
ExitCode run_bench(const Options& options);

Table parameter_table(std::string title, const std::vector<Parameter>& parameters);

// The whole program.
int run_command_line(int argc, char** argv);

}  // namespace icebreaker

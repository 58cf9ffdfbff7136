// bench.
#include "harness/cli/argument_checks.hpp"
#include "harness/cli/commands.hpp"
#include "harness/cli/shared_options.hpp"
#include "harness/jobs/bench/report.hpp"

namespace icebreaker {
namespace {

struct BenchOptions : Options<BenchConfig> {
  void declare(CLI::App& command) override {
    command.add_option("--seconds", seconds, "How long to time each row (default: 1.5)")
        ->check(between(0.001, 300));
    declare_characters(command, *this, "The character (default: ZEN, else FLOE)");
    declare_rules(command, *this);
    declare_json(command, json);
  }

  bool json = false;
};

ExitCode run_bench(const BenchOptions& options) {
  const auto [json, tables] = run_benchmarks(options, console());
  options.json ? print_json(json) : print_tables(tables);
  if (json["instruction_sets_agree"]) return ExitCode::success;
  tell("Error: the instruction sets did not all give the same results.");
  return ExitCode::failed_check;
}

}  // namespace

void add_bench_command(CommandList& list) {
  list.add({"bench", "Time the simulator, the network, the search, environments and training",
            "bench --json"},
           run_bench);
}

}  // namespace icebreaker

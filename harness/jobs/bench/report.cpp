#include "harness/jobs/bench/report.hpp"

#include <fmt/core.h>

#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/bench/bench.hpp"
#include "harness/jobs/bench/workloads.hpp"
#include "harness/jobs/learning/backend.hpp"
#include "harness/runs/runner/run_setup.hpp"
#include "simulator/batch/batch.hpp"

namespace icebreaker {
namespace {

Table simulator_table(const BenchConfig& config, const JobControl& control, const Matchup& matchup,
                      Json& json) {
  const Character& character = matchup.characters.p1;
  std::vector<InstructionSet> sets = supported_instruction_sets();
  if (BatchRules(matchup).instruction_set() != sets.back()) {
    control.notify(
        "Note: " + character.name +
        " has numbers too large for the vector lanes, so only the scalar step is timed.");
    sets.resize(1);
  }
  // The JVM needs a few seconds to warm up.
  constexpr double official_time_factor = 4;
  const double official = config.venue.ice.empty()
                              ? 0
                              : measure_official_speed(Installation(config.venue.ice), character,
                                                       official_time_factor * config.seconds);
  const std::vector<Speed> speeds = measure_speeds(matchup, sets, config.seconds);
  const double round_trip = measure_strict_round_trip_us(matchup);

  json = {{"character", character.name},
          {"rules", name_of(matchup.rules)},
          {"scalar_frames_per_second", speeds.front().frames_per_second},
          {"batch_frames_per_second", speeds.back().frames_per_second},
          {"instruction_set", name_of(sets.back())},
          {"official_frames_per_second", official > 0 ? Json(official) : Json()},
          {"signature", speeds.front().signature},
          {"strict_round_trip_microseconds", round_trip}};
  Table table{"One thread, 60-frame rollouts with " + character.name,
              {"simulator", "million frames/s", "times official", "times scalar", "signature"},
              {},
              fmt::format("A round trip to a strict agent takes {:.0f} microseconds at the median.",
                          round_trip)};
  const auto add_row = [&](std::string_view name, double speed, const std::string& signature) {
    table.rows.push_back({std::string(name), fmt::format("{:.2f}", speed / 1e6),
                          official > 0 ? fmt::format("{:.0f}", speed / official) : "-",
                          fmt::format("{:.2f}", speed / speeds.front().frames_per_second),
                          signature});
  };
  if (official > 0) add_row("official", official, "-");
  bool agree = true;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    add_row(name_of(sets[i]), speeds[i].frames_per_second, to_text(speeds[i].signature));
    json["frames_per_second"][std::string(name_of(sets[i]))] = speeds[i].frames_per_second;
    agree = agree && speeds[i].signature == speeds.front().signature;
  }
  json["instruction_sets_agree"] = agree;
  return table;
}

std::string thousands(double count) { return fmt::format("{:.0f}", count / 1e3); }

Table network_table(const BenchConfig& config, const Matchup& matchup, Json& json) {
  const std::vector<InstructionSet> sets = supported_instruction_sets();
  const std::vector<NetworkSpeed> speeds = measure_network(matchup, sets, config.seconds);
  Table table{
      "The network of ppo",
      {"kernels", "thousand evaluations/s", "one at a time", "billion multiply-adds/s",
       "% of peak"},
      {},
      "Inputs of 0 are skipped, and not counted. The peak is this core's for a multiply and "
      "an add apart,\nsince fusing them would round differently from one machine to another."};
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const NetworkSpeed& speed = speeds[i];
    const double share = speed.arithmetic / speed.peak_arithmetic;
    table.rows.push_back({to_text(name_of(sets[i])), thousands(speed.evaluations_per_second),
                          thousands(speed.singly_per_second),
                          fmt::format("{:.1f}", speed.arithmetic / 1e9),
                          fmt::format("{:.0f}", 100 * share)});
    json["network"][to_text(name_of(sets[i]))] = {
        {"evaluations_per_second", speed.evaluations_per_second},
        {"single_evaluations_per_second", speed.singly_per_second},
        {"multiply_adds_per_second", speed.arithmetic},
        {"share_of_peak", share}};
  }
  return table;
}

Table jobs_table(const BenchConfig& config, const JobControl& control, const GameSpec& game,
                 const Matchup& matchup, Json& json) {
  constexpr std::array<EnvironmentKind, 4> kinds{{{"data", "every-frame", "random"},
                                                  {"data", "every-frame", "ppo"},
                                                  {"present", "moves", "random"},
                                                  {"present", "moves", "ppo"}}};
  const SearchSpeed search = measure_search(matchup, config.seconds);
  json["search"] = {{"rollouts_per_second", search.rollouts_per_second},
                    {"evaluations_per_second", search.evaluations_per_second},
                    {"percentile_99_ms", search.percentile_99_ms}};
  Table table{
      concat("One thread, with ", name_of(best_instruction_set())),
      {"job", "thousand a second", "of"},
      {{"search: icebreaker against ppo", thousands(search.rollouts_per_second), "rollouts"},
       {"", thousands(search.evaluations_per_second), "evaluations"}},
      fmt::format("The search's decisions take {:.2f} ms at the 99th percentile.",
                  search.percentile_99_ms)};
  for (const EnvironmentKind& kind : kinds) {
    const double speed = measure_environments(config.venue, game, kind, config.seconds);
    table.rows.push_back({fmt::format("{} environments: {}, {}, against {}", timed_environments,
                                      kind.observation, kind.stepping, kind.opponent),
                          thousands(speed), "frames"});
    json["environments"].push_back({{"observation", kind.observation},
                                    {"stepping", kind.stepping},
                                    {"opponent", kind.opponent},
                                    {"frames_per_second", speed}});
  }
  json["trainer"] = nullptr;
  if (has_backend()) {
    const double speed = measure_trainer(matchup, config.seconds);
    table.rows.push_back({"trainer: PPO in self-play", thousands(speed), "steps"});
    json["trainer"] = {{"steps_per_second", speed}};
  } else {
    control.notify(
        "Note: the trainer is not timed, since this build has no libtorch. "
        "'icebreaker train ppo' says how to get it.");
  }
  return table;
}

}  // namespace

BenchReport run_benchmarks(const BenchConfig& config, const JobControl& control) {
  const StopScope stop(control.stop);
  Catalogue catalogue(config.venue, control.notify);
  const GameSpec game = only_game(config, catalogue, control);
  const Matchup matchup = matchup_for(game, catalogue);
  BenchReport report;
  report.tables = {simulator_table(config, control, matchup, report.json),
                   network_table(config, matchup, report.json),
                   jobs_table(config, control, game, matchup, report.json)};
  return report;
}

}  // namespace icebreaker

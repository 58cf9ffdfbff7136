#include "harness/jobs/bench/report.hpp"

#include <fmt/core.h>

#include "harness/base/support/interrupt.hpp"
#include "harness/jobs/bench/bench.hpp"
#include "harness/jobs/bench/workloads.hpp"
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
  Table table{
      "One thread, 60-frame rollouts with " + character.name,
      {"simulator", "million frames/s", "times official", "times scalar", "peak operations a frame",
       "signature"},
      {},
      fmt::format(
          "At its peak, a lane could do that many 16-bit operations in the time of a frame.\n"
          "A round trip to a strict agent takes {:.0f} microseconds at the median.",
          round_trip)};
  const auto add_row = [&](std::string_view name, double speed, const std::string& operations,
                           const std::string& signature) {
    table.rows.push_back({std::string(name), fmt::format("{:.2f}", speed / 1e6),
                          official > 0 ? fmt::format("{:.0f}", speed / official) : "-",
                          fmt::format("{:.2f}", speed / speeds.front().frames_per_second),
                          operations, signature});
  };
  if (official > 0) add_row("official", official, "-", "-");
  bool agree = true;
  for (std::size_t i = 0; i < sets.size(); ++i) {
    const double peak = 2 * measure_fixed_point_peak(sets[i], config.seconds / 10);
    add_row(name_of(sets[i]), speeds[i].frames_per_second,
            sets[i] == InstructionSet::scalar
                ? "-"
                : fmt::format("{:.0f}", peak / speeds[i].frames_per_second),
            to_text(speeds[i].signature));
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

Table search_table(const BenchConfig& config, const Matchup& matchup, Json& json) {
  const SearchSpeed search = measure_search(matchup, config.seconds);
  json["search"] = {{"rollouts_per_second", search.rollouts_per_second},
                    {"evaluations_per_second", search.evaluations_per_second},
                    {"percentile_99_ms", search.percentile_99_ms}};
  return {
      concat("The search, with ", name_of(best_instruction_set())),
      {"game", "thousand rollouts/s", "thousand evaluations/s", "ms at the 99th percentile"},
      {{"icebreaker against ppo", thousands(search.rollouts_per_second),
        thousands(search.evaluations_per_second), fmt::format("{:.2f}", search.percentile_99_ms)}}};
}

Table environments_table(const BenchConfig& config, const GameSpec& game, Json& json) {
  constexpr std::array<EnvironmentKind, 4> kinds{{{"data", "every-frame", "random"},
                                                  {"data", "every-frame", "ppo"},
                                                  {"present", "moves", "random"},
                                                  {"present", "moves", "ppo"}}};
  const double batch = json.at("batch_frames_per_second");
  Table table{
      concat(timed_environments, " environments"),
      {"environment", "thousand frames/s", "% of the batch", "on two threads", "times one"}};
  for (const EnvironmentKind& kind : kinds) {
    const double one = measure_environments(config.venue, game, kind, 1, config.seconds);
    const double two = measure_environments(config.venue, game, kind, 2, config.seconds);
    table.rows.push_back(
        {fmt::format("{}, {}, against {}", kind.observation, kind.stepping, kind.opponent),
         thousands(one), fmt::format("{:.1f}", 100 * one / batch), thousands(two),
         fmt::format("{:.2f}", two / one)});
    json["environments"].push_back({{"observation", kind.observation},
                                    {"stepping", kind.stepping},
                                    {"opponent", kind.opponent},
                                    {"frames_per_second", one},
                                    {"two_threads_frames_per_second", two}});
  }
  return table;
}

Table trainer_table(const BenchConfig& config, const Matchup& matchup, Json& json) {
  // Their settings are fixed, so that two builds time the same work whatever their defaults.
  constexpr std::array<TrainerKind, 3> kinds{
      {{"Adam, from random weights", nullptr, "optimiser=adam,observation=present-1"},
       {"Muon, from the champion", "champion", "optimiser=muon,games=24,epochs=3,batch=4096"},
       {"Muon, with the coach", "champion",
        "optimiser=muon,games=32,epochs=2,batch=6144,learning_rate=0.0004,coached_share=0.35"}}};
  const double peak = measure_fixed_point_peak(best_instruction_set(), config.seconds / 3);
  Table table{"PPO in self-play",
              {"trainer", "thousand steps/s", "% of peak", "on two threads", "times one",
               "% serial", "MB an update"},
              {},
              "The peak is this core's for 16-bit multiply-adds, and only learning's are counted. "
              "Each MPI rank\n"
              "gives that many bytes to the sums for one update of the weights."};
  Json rows = Json::array();
  for (const TrainerKind& kind : kinds) {
    const TrainerSpeed one = measure_trainer(matchup, kind, 1, config.seconds);
    const double two = measure_trainer(matchup, kind, 2, config.seconds).steps_per_second;
    table.rows.push_back({kind.name, thousands(one.steps_per_second),
                          fmt::format("{:.0f}", 100 * one.arithmetic / peak), thousands(two),
                          fmt::format("{:.2f}", two / one.steps_per_second),
                          fmt::format("{:.1f}", 100 * one.serial_share),
                          fmt::format("{:.2f}", one.bytes_per_update / 1e6)});
    rows.push_back({{"name", kind.name},
                    {"steps_per_second", one.steps_per_second},
                    {"two_threads_steps_per_second", two},
                    {"share_of_peak", one.arithmetic / peak},
                    {"serial_share", one.serial_share},
                    {"updates_per_second", one.updates_per_second},
                    {"sums_per_update", one.sums_per_update},
                    {"bytes_per_update", one.bytes_per_update}});
  }
  json["trainer"] = rows.front();
  json["trainers"] = std::move(rows);
  return table;
}

}  // namespace

BenchReport run_benchmarks(const BenchConfig& config, const JobControl& control) {
  const StopScope stop(control.stop);
  Catalogue catalogue(config.venue, control.notify);
  const GameSpec game = only_game(config, catalogue, control);
  const Matchup matchup = matchup_for(game, catalogue);
  BenchReport report;
  report.tables = {
      simulator_table(config, control, matchup, report.json),
      network_table(config, matchup, report.json), search_table(config, matchup, report.json),
      environments_table(config, game, report.json), trainer_table(config, matchup, report.json)};
  return report;
}

}  // namespace icebreaker

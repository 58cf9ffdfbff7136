// The jobs that rate agents. Each resumes from the journal in its folder, and throws InputError or
// Interrupted.
#pragma once

#include "harness/base/stats/sprt.hpp"
#include "harness/base/support/job_control.hpp"
#include "harness/base/tables/table.hpp"
#include "harness/jobs/ladder/schedule.hpp"
#include "harness/runs/runner/run_config.hpp"

namespace icebreaker {

inline constexpr int max_entrants = 256;

struct RatingConfig : RunConfig {
  std::vector<std::string> agents;
  std::optional<std::int64_t> games;
  Openings openings = Openings::when_needed;
  std::vector<std::string> blind;  // Entrants as they were typed, or "all".
  std::string replays;
  bool unconfined = false;
  bool json = true;  // A match that keeps no folder is quicker without the statistics for it.
};

struct LadderConfig : RatingConfig {
  bool gauntlet = false;
  std::optional<double> minutes;
};

struct LeagueConfig : RatingConfig {
  std::string speedrunning_opponent;  // In 2026, the Style League's.
  int year = 2020;
};

struct CompareConfig : RatingConfig {
  std::vector<std::string> against;
  Sprt test{.elo0 = 0, .elo1 = 30};
};

struct RatingResult {
  std::vector<Table> tables;
  Json json;  // All but the rounds.
  // There may be millions, so they come one at a time, as JSON's text. None unless `json` was set.
  std::function<void(const std::function<void(std::string_view round)>&)> for_each_round;
  std::vector<std::string> notes;  // Such as where the report is.
  bool is_complete = false;        // Games were scored, and no upgrade has stopped the run.
  std::string folder;              // Of its journal and report. Empty if it kept none.
};

RatingResult run_match(const RatingConfig& config, const JobControl& control = {});
RatingResult run_ladder(LadderConfig config, const JobControl& control = {});
RatingResult run_league(LeagueConfig config, const JobControl& control = {});
RatingResult run_comparison(CompareConfig config, const JobControl& control = {});
// Of the characters, with the one agent on both sides.
RatingResult run_balance(const RatingConfig& config, const JobControl& control = {});

}  // namespace icebreaker

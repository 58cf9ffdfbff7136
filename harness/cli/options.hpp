// What the command line says, once parsed.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "harness/catalogue/venue.hpp"
#include "harness/ladder/schedule.hpp"

namespace icebreaker {

enum class ExitCode : std::uint8_t {
  success = 0,
  failed_check = 1,
  bad_input = 2,
  interrupted = 130
};

// Each command reads the part that it has options for.
struct Options {
  std::string command_line;  // As it would be typed again.
  Venue venue;
  std::vector<std::string> agents;
  std::vector<std::string> characters;
  std::vector<std::string> files;
  std::string out;
  bool json = false;

  std::optional<std::int64_t> games;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> rebalance_seed;
  Openings openings = Openings::when_needed;
  std::optional<int> jobs;
  int ranks = 1;
  std::string replays;
  bool gauntlet = false;
  bool official = false;
  std::string speedrunning_opponent;
  double elo0 = 0;
  double elo1 = 30;
  double error_rate = 0.05;

  std::string agent = "icebreaker";
  std::string name;
  std::string profiles;
  double seconds = 1.5;

  std::vector<std::string> against;
  std::vector<std::string> pool;
  std::string unseen =
      "icebreaker:search=plans,plan_simulations=128,plan_determinizations=32,plan_rollout_frames="
      "20";
  std::string from;
  std::string settings;  // key=value,...
  std::optional<std::int64_t> steps;
  std::optional<double> minutes;
  int checkpoint_seconds = 30;
  bool all = false;
  std::string league;
  std::string variants = "auto";
  std::string trial;  // key=value,...
  std::vector<std::string> only;
};

}  // namespace icebreaker

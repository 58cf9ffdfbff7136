// What `tune` runs: something that proposes agents, and is told how they scored.
//
// It must depend on its seed and those scores alone. A run is then resumed, exactly, by giving it
// the journal's games again.
#pragma once

#include "agents/agent_table.hpp"
#include "harness/base/tables/table.hpp"

namespace icebreaker {

class Optimiser {
 public:
  Optimiser() = default;
  Optimiser(const Optimiser&) = delete;
  Optimiser& operator=(const Optimiser&) = delete;
  virtual ~Optimiser() = default;

  // The same number in every generation.
  [[nodiscard]] virtual std::vector<AgentSpec> candidates() const = 0;
  // Whether they also meet each other.
  [[nodiscard]] virtual bool round_robin() const { return false; }
  // Each candidate's mean score, from 0 to 100.
  virtual void tell(std::span<const double> scores) = 0;

  [[nodiscard]] virtual AgentSpec winner() const = 0;
  // The winner, in words.
  [[nodiscard]] virtual Table description() const = 0;
  // Who was selected, and their children.
  [[nodiscard]] virtual Table lineage() const { return {}; }
};

// Each method has defaults of its own for all of these, and ignores those that it has no use for.
struct TuningSettings {
  TuningSettings(Tuning::Method method, Parameters& parameters);

  int generations = 0;
  int population = 0;
  int games = 0;
  int confirmation = 0;
  double spread = 0;
  double pace = 0;
  double mutation = 0;
  int cells = 0;
  double smoothing = 0;
  int interval = 0;
  int replaced = 0;
  int pools = 0;
  int elites = 0;
};

inline bool is_evolved(std::string_view agent) {
  return find_agent(agent).tuning.method != Tuning::Method::spsa;
}

// Evolved agents begin at random, and others at `start`. `tuned` names the parameters that SPSA
// may move.
std::unique_ptr<Optimiser> make_optimiser(const AgentSpec& start,
                                          const std::vector<std::string>& tuned,
                                          const TuningSettings& settings, std::uint64_t seed);

// Its winner is this agent. It is for a run of no generations, which only confirms.
std::unique_ptr<Optimiser> make_fixed_winner(AgentSpec agent);

// The weights that matter in this league.
std::vector<std::string> tunable_parameters(const AgentSpec& agent, bool speedrunning);

}  // namespace icebreaker

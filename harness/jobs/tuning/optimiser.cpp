#include "harness/jobs/tuning/optimiser.hpp"

#include "harness/jobs/tuning/breeders.hpp"
#include "harness/jobs/tuning/spsa.hpp"

namespace icebreaker {
namespace {

class FixedWinner : public Optimiser {
 public:
  explicit FixedWinner(AgentSpec agent) : agent_(std::move(agent)) {}

  [[nodiscard]] std::vector<AgentSpec> candidates() const override { return {agent_}; }
  void tell(std::span<const double> /*scores*/) override {}
  [[nodiscard]] AgentSpec winner() const override { return agent_; }
  [[nodiscard]] Table description() const override { return {}; }

 private:
  AgentSpec agent_;
};

}  // namespace

std::unique_ptr<Optimiser> make_fixed_winner(AgentSpec agent) {
  return std::make_unique<FixedWinner>(std::move(agent));
}

TuningSettings::TuningSettings(Tuning::Method method, Parameters& p) {
  const auto sizes = [&](int usual_generations, int usual_population, int least_population,
                         int usual_games, int usual_confirmation) {
    generations = p.count("generations", usual_generations, {1, 1e6},
                          "how many times the candidates play and are adjusted");
    population =
        p.count("population", usual_population, {static_cast<double>(least_population), 1024},
                "candidates in each generation");
    games = p.count("games", usual_games, {1, 1e5},
                    "games for each candidate in a generation, on shared seeds");
    confirmation = p.count("confirmation", usual_confirmation, {2, 1e6},
                           "fresh games each for the winner and the starting profile");
  };
  if (method == Tuning::Method::trait_genes) {
    sizes(40, 13, 5, 24, 200);
    mutation = p.weight("mutation", 0.12, {0, 1},
                        "the probability that a child gets a new value for each trait");
  } else if (method == Tuning::Method::program_genes) {
    sizes(600, 12, 5, 6, 200);
    cells = p.count("cells", 64, {2, max_chain_cells}, "cells in a chain");
    smoothing =
        p.weight("smoothing", 0.1, {0.001, 1}, "how far a fitness moves toward each new score");
    interval = p.count("interval", 2, {1, 1000}, "generations between replacements");
    replaced =
        p.count("replaced", 4, {1, 1000},
                "how many of the worst are replaced by a mutant, a random chain and crossovers");
    mutation = p.weight("mutation", 0.12, {0, 1},
                        "the probability that a mutant gets a new command in each cell");
  } else if (method == Tuning::Method::network_genes) {
    sizes(40, 12, 4, 16, 200);
    pools = p.count("pools", 2, {1, 256}, "groups that breed only among themselves");
    elites = p.count("elites", 2, {1, 512}, "candidates that are kept unchanged in each pool");
    mutation = p.weight("mutation", 0.2, {0, 1}, "the share of a mutant's weights that change");
    spread = p.weight("spread", 0.15, {0, 10}, "the standard deviation of each change");
  } else {
    sizes(40, 4, 2, 2, 60);
    spread = p.weight("spread", 0.12, {0.001, 0.5},
                      "how far candidates lie from the centre, as a share of each range");
    pace = p.weight("pace", 0.25, {0, 2},
                    "the step size, in spreads, for a typical difference in score");
  }
}

std::unique_ptr<Optimiser> make_optimiser(const AgentSpec& start,
                                          const std::vector<std::string>& tuned,
                                          const TuningSettings& settings, std::uint64_t seed) {
  switch (find_agent(start.name).tuning.method) {
    case Tuning::Method::trait_genes: return std::make_unique<TraitBreeder>(start, settings, seed);
    case Tuning::Method::program_genes:
      return std::make_unique<ChainBreeder>(start, settings, seed);
    case Tuning::Method::network_genes:
      return std::make_unique<BrainBreeder>(start, settings, seed);
    case Tuning::Method::spsa: break;
  }
  return std::make_unique<Spsa>(start, tuned, settings, seed);
}

std::vector<std::string> tunable_parameters(const AgentSpec& agent, bool speedrunning) {
  std::vector<std::string> names;
  for (const Parameter& parameter : parameters_of(agent)) {
    if (parameter.kind == Parameter::Kind::weight &&
        (speedrunning ? parameter.leagues.speedrunning : parameter.leagues.standard))
      names.push_back(parameter.name);
  }
  return names;
}

}  // namespace icebreaker

// Rolling-horizon evolution (Perez and others, 2013): a few plans that outlive each decision.
#pragma once

#include <functional>

#include "agents/action_list.hpp"
#include "agents/agent.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

inline constexpr int max_rhea_depth = 8;
using Genes = boost::container::static_vector<Action, max_rhea_depth>;

class Population {
 public:
  struct Settings {
    int size = 0;
    int depth = 0;
    int generations = 0;
    double diversity = 0;  // Its share of the fitness.
  };
  struct Individual {
    Genes genes;
    double value = 0;
    double fitness = 0;
  };
  struct Problem {
    const ActionList& first_moves;
    const ActionList& later_moves;
    std::function<double(const Genes&)> evaluate;
    const Deadline& deadline;
  };

  Population(const Settings& settings, std::uint64_t seed);

  // Drops each plan's first move and adds a random last one. Then evolves them, and returns the
  // first move of the most valuable.
  Action advance(const Problem& problem);

  // Fittest first.
  [[nodiscard]] const std::vector<Individual>& individuals() const { return individuals_; }

 private:
  void shift(const Problem& problem);
  Genes child(const Problem& problem);
  void rank();

  Settings settings_;
  Random random_;
  std::vector<Individual> individuals_;
};

}  // namespace icebreaker

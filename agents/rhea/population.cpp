#include "agents/rhea/population.hpp"

#include <algorithm>

namespace icebreaker {
namespace {

// A plan that shares no move with the others is as fit as one that wins this many HP.
constexpr double full_diversity = 10;

}  // namespace

Population::Population(const Settings& settings, std::uint64_t seed)
    : settings_(settings), random_(seed), individuals_(settings.size) {}

Action Population::advance(const Problem& problem) {
  shift(problem);
  for (int generation = 0; generation < settings_.generations && !problem.deadline.passed();
       ++generation) {
    // The most valuable is kept as it is.
    std::vector<Individual> next{*std::ranges::max_element(individuals_, {}, &Individual::value)};
    while (next.size() < individuals_.size()) {
      Individual& born = next.emplace_back(Individual{child(problem)});
      born.value = problem.evaluate(born.genes);
    }
    individuals_ = std::move(next);
    rank();
  }
  return std::ranges::max_element(individuals_, {}, &Individual::value)->genes.front();
}

void Population::shift(const Problem& problem) {
  for (Individual& individual : individuals_) {
    Genes& genes = individual.genes;
    if (!genes.empty()) genes.erase(genes.begin());
    while (std::ssize(genes) < settings_.depth) genes.push_back(random_.pick(problem.later_moves));
    if (std::ranges::find(problem.first_moves, genes.front()) == problem.first_moves.end())
      genes.front() = random_.pick(problem.first_moves);
    individual.value = problem.evaluate(genes);
  }
  rank();
}

// Uniform crossover of two tournament winners, and then one gene changed.
Genes Population::child(const Problem& problem) {
  const auto parent = [&]() -> const Genes& {
    const int first = random_.below(settings_.size);
    return individuals_[std::min(first, random_.below(settings_.size))].genes;
  };
  Genes genes = parent();
  const Genes& mate = parent();
  for (int i = 0; i < settings_.depth; ++i) {
    if (random_.below(2) == 0) genes[i] = mate[i];
  }
  // Only the first move is ever played, so it changes most.
  const int changed = random_.below(2) == 0 ? 0 : random_.below(settings_.depth);
  genes[changed] = random_.pick(changed == 0 ? problem.first_moves : problem.later_moves);
  return genes;
}

void Population::rank() {
  for (Individual& individual : individuals_) {
    int differences = 0;
    for (const Individual& another : individuals_) {
      for (int i = 0; i < settings_.depth; ++i)
        differences += individual.genes[i] != another.genes[i] ? 1 : 0;
    }
    const double diversity =
        full_diversity * differences / (settings_.depth * (settings_.size - 1));
    individual.fitness =
        individual.value * (1 - settings_.diversity) + diversity * settings_.diversity;
  }
  std::ranges::stable_sort(individuals_, std::greater(), &Individual::fitness);
}

}  // namespace icebreaker

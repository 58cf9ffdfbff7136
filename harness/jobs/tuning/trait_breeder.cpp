#include <boost/algorithm/string/join.hpp>

#include "harness/jobs/tuning/breeders.hpp"

namespace icebreaker {

TraitBreeder::TraitBreeder(const AgentSpec& start, const TuningSettings& settings,
                           std::uint64_t seed)
    : Evolution(start, settings, 1, seed), traits_(parameters_of(start)) {
  while (std::ssize(members_) < settings.population)
    members_.push_back(born(mutated(Chromosome(traits_.size()), 1), "random"));
}

TraitBreeder::Chromosome TraitBreeder::mutated(Chromosome chromosome, double chance) {
  for (std::size_t i = 0; i < traits_.size(); ++i) {
    if (random_.fraction() >= chance) continue;
    const Parameter& trait = traits_[i];
    chromosome[i] = trait.is_number() ? to_text(random_.between(static_cast<int>(trait.range.low),
                                                                static_cast<int>(trait.range.high)))
                                      : random_.pick(trait.choices);
  }
  return chromosome;
}

void TraitBreeder::breed() {
  const int parents = settings_.population / 2;
  std::vector<Member> next;
  while (std::ssize(next) < parents) {
    const auto chosen = members_.begin() + spin_roulette(members_);
    record(next.emplace_back(std::move(*chosen)), "selected");
    members_.erase(chosen);
  }
  for (int i = 0; std::ssize(next) + 1 < settings_.population; i += 2) {
    const Member mother = next[i];
    const Member father = next[(i + 1) % parents];
    const auto children = cross_at_one_point(mother.genome, father.genome);
    for (const Chromosome& child : {children.first, children.second}) {
      if (std::ssize(next) + 1 < settings_.population)
        next.push_back(born(mutated(child, settings_.mutation),
                            concat("child of ", mother.name, " and ", father.name)));
    }
  }
  next.push_back(born(mutated(Chromosome(traits_.size()), 1), "random"));
  members_ = std::move(next);
}

AgentSpec TraitBreeder::agent_for(const Chromosome& chromosome) const {
  AgentSpec agent = start_;
  for (std::size_t i = 0; i < traits_.size(); ++i) agent.set(traits_[i].name, chromosome[i]);
  return agent;
}

std::string TraitBreeder::summary(const Chromosome& chromosome) const {
  std::vector<std::string> genes(traits_.size());
  for (std::size_t i = 0; i < genes.size(); ++i) genes[i] = traits_[i].name + "=" + chromosome[i];
  return boost::join(genes, " ");
}

Table TraitBreeder::description() const {
  Table table{concat("The winner, ", champion_.name, ": ", champion_.origin),
              {"trait", "value", "meaning"}};
  for (std::size_t i = 0; i < traits_.size(); ++i)
    table.rows.push_back({traits_[i].name, champion_.genome[i], traits_[i].help});
  return table;
}

}  // namespace icebreaker

// The three genetic algorithms.
#pragma once

#include "agents/evolved/chain.hpp"
#include "agents/neural/layer.hpp"
#include "harness/jobs/tuning/evolution.hpp"

namespace icebreaker {

// A value for each of the agent's parameters. Half of the population is picked by roulette and
// lives on, pairs of those have two mutated children each, and the last place goes to a newcomer.
class TraitBreeder : public Evolution<std::vector<std::string>> {
 public:
  using Chromosome = std::vector<std::string>;

  TraitBreeder(const AgentSpec& start, const TuningSettings& settings, std::uint64_t seed);
  [[nodiscard]] Table description() const override;

 private:
  [[nodiscard]] AgentSpec agent_for(const Chromosome& chromosome) const override;
  [[nodiscard]] std::string summary(const Chromosome& chromosome) const override;
  void breed() override;
  Chromosome mutated(Chromosome chromosome, double chance);

  std::vector<Parameter> traits_;
};

// Now and then the worst few make way for a mutant, a random chain, and crossovers.
class ChainBreeder : public Evolution<Chain> {
 public:
  ChainBreeder(const AgentSpec& start, const TuningSettings& settings, std::uint64_t seed);
  [[nodiscard]] Table description() const override;

 private:
  [[nodiscard]] AgentSpec agent_for(const Chain& chain) const override;
  [[nodiscard]] std::string summary(const Chain& chain) const override;
  void breed() override;
  Chain mutated(Chain chain, double chance);
  Cell random_cell();
};

// In each pool the elites stay, and the rest are their crossovers and mutants. All pools meet in
// one round robin.
class BrainBreeder : public Evolution<Layers> {
 public:
  BrainBreeder(const AgentSpec& start, const TuningSettings& settings, std::uint64_t seed);
  [[nodiscard]] bool round_robin() const override { return true; }
  [[nodiscard]] Table description() const override;

 private:
  [[nodiscard]] AgentSpec agent_for(const Layers& layers) const override;
  [[nodiscard]] std::string summary(const Layers& /*layers*/) const override { return {}; }
  [[nodiscard]] std::string name_for(const Layers& layers) const override;
  void breed() override;
  void breed_pool(std::span<Member> pool, int number);
};

}  // namespace icebreaker

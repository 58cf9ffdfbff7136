// The network's policy and value for forecasts, a batch at a time. Searches meet the same ones
// again and again, so they are cached.
#pragma once

#include "agents/neural/policy.hpp"
#include "agents/neural/present_observation.hpp"

namespace icebreaker {

class EvaluationCache {
 public:
  // The policy must read the present and choose moves. Both it and the matchup must outlive this.
  EvaluationCache(const Policy& policy, const Matchup& matchup, int largest_batch);

  // Opinions of the last batch are no longer good after this.
  void begin_batch();
  // The opinion is there after evaluate(). Its value is in HP.
  const Policy::Opinion& ask(const Forecast& belief, Side side);
  void evaluate();

  // A batch of one.
  const Policy::Opinion& of(const Forecast& belief, Side side);
  // In HP. It leaves the cache alone, so asking changes no later search.
  [[nodiscard]] double uncached_value(const Forecast& belief, Side side) const;

  // How many forecasts have gone through the network.
  [[nodiscard]] std::int64_t evaluations() const { return evaluations_; }

 private:
  [[nodiscard]] std::size_t slot_of(std::uint64_t key) const { return key & (keys_.size() - 1); }

  const Policy& policy_;
  const Matchup& matchup_;
  MoveTables tables_;
  PolicyBatch batch_;
  std::vector<std::uint64_t> keys_;
  std::vector<Policy::Opinion> opinions_;
  // The batch's rows. They enter the cache later, so as to displace nothing that is still in use.
  std::vector<std::uint64_t> new_keys_;
  std::vector<Policy::Opinion> new_opinions_;
  std::int64_t evaluations_ = 0;
};

}  // namespace icebreaker

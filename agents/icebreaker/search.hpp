#pragma once

#include "agents/agent.hpp"

namespace icebreaker {

struct SearchEffort {
  std::int64_t rollouts = 0;
  std::int64_t evaluations = 0;  // By the network.
};

// One of the champion's two searches: see network/ and plans/.
class Search {
 public:
  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  // Called on every frame, once the timeline has been shown it.
  virtual Key decide(const Deadline& deadline) = 0;
  // The choice of the last frame, if it had one.
  [[nodiscard]] virtual std::string explain() const = 0;
  // So far. Only the network search counts it.
  [[nodiscard]] virtual SearchEffort effort() const { return {}; }
};

}  // namespace icebreaker

#pragma once

#include "agents/agent.hpp"

namespace icebreaker {

// One of the champion's two ways of playing.
class Searcher {
 public:
  Searcher() = default;
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  virtual ~Searcher() = default;

  // Called on every frame, once the timeline has been shown it.
  virtual Key decide(const Deadline& deadline) = 0;
};

}  // namespace icebreaker

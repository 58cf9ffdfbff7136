#pragma once

#include "agents/agent.hpp"

namespace icebreaker {

// One of the champion's two searches: see network/ and plans/.
class Search {
 public:
  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  // Called on every frame, once the timeline has been shown it.
  virtual Key decide(const Deadline& deadline) = 0;
};

}  // namespace icebreaker

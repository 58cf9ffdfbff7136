#pragma once

#include "agents/official_keys.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

// All there is to the agent `random`: the keys of one random action after another.
class RandomKeys {
 public:
  explicit RandomKeys(std::uint64_t seed) : random_(seed) {}

  [[nodiscard]] bool will_choose() const { return keys_.empty(); }
  // By the facing that it is shown.
  Key next(bool facing_right) {
    if (will_choose()) keys_ = OfficialKeys(random_.pick(all_actions), facing_right);
    return keys_.take();
  }

 private:
  Random random_;
  OfficialKeys keys_;
};

}  // namespace icebreaker

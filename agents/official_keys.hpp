// Keys as the official CommandCenter sends them, its mistakes included. For agents that imitate
// Java bots; others use next_key().
#pragma once

#include "simulator/move_keys.hpp"

namespace icebreaker {

class OfficialKeys {
 public:
  OfficialKeys() = default;

  constexpr OfficialKeys(Action action, bool facing_right) {
    Command command = command_for(action);
    // These three do not give what they say.
    if (action == Action::air_fa || action == Action::air_fb) command.levers = lever::up_forward;
    if (action == Action::air_guard) command.levers = lever::up_back;
    keys_ = {key_for(command.first(), key::none, facing_right),
             key_for(command.middle(), key::none, facing_right),
             key_for(command.last(), command.button, facing_right)};
    next_ = command.first() == lever::neutral ? 2 : 0;
  }

  [[nodiscard]] constexpr bool empty() const { return next_ == keys_.size(); }
  constexpr Key take() { return keys_[next_++]; }

 private:
  std::array<Key, 3> keys_{};
  std::uint8_t next_ = 3;
};

}  // namespace icebreaker

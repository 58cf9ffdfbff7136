// Keys as the official CommandCenter sends them, its mistakes included. For agents that imitate
// Java bots; others use next_key().
#pragma once

#include <utility>

#include "simulator/move_keys.hpp"

namespace icebreaker {

class OfficialKeys {
 public:
  OfficialKeys() = default;
  constexpr OfficialKeys(Action action, bool facing_right)
      : keys_(table[index_of(action)][facing_right ? 1 : 0]) {}

  [[nodiscard]] constexpr bool empty() const { return keys_ == 0; }
  constexpr Key take() { return std::exchange(keys_, keys_ >> 8) & key::all; }

 private:
  // By action and facing. Each key is a byte with its top bit set, and the first is lowest.
  static constexpr auto table = [] {
    std::array<std::array<std::uint32_t, 2>, action_count> keys{};
    for (const Action action : all_actions) {
      Command command = command_for(action);
      // These three do not give what they say.
      if (action == Action::air_fa || action == Action::air_fb) command.levers = lever::up_forward;
      if (action == Action::air_guard) command.levers = lever::up_back;
      for (const int right : {0, 1}) {
        const auto byte = [&](Levers lever, Key button) {
          return 0x80U | key_for(lever, button, right == 1);
        };
        std::uint32_t& entry = keys[index_of(action)][right];
        entry = byte(command.last(), command.button);
        if (command.first() != lever::neutral)
          entry = entry << 16 | byte(command.middle(), key::none) << 8 |
                  byte(command.first(), key::none);
      }
    }
    return keys;
  }();

  std::uint32_t keys_ = 0;
};

}  // namespace icebreaker

// Keys as the official CommandCenter sends them, its mistakes included. For agents that imitate
// Java bots; others use next_key().
#pragma once

#include "simulator/move_keys.hpp"

namespace icebreaker {

class OfficialKeys {
 public:
  OfficialKeys() = default;

  constexpr OfficialKeys(Action action, bool facing_right);

  [[nodiscard]] constexpr bool empty() const { return next_ == keys_.size(); }
  constexpr Key take() { return keys_[next_++]; }

 private:
  friend struct OfficialKeyTable;

  std::array<Key, 3> keys_{};
  std::uint8_t next_ = 3;
};

// Worked out once, since environments ask on every frame.
struct OfficialKeyTable {
  consteval OfficialKeyTable() {
    for (const Action action : all_actions) {
      Command command = command_for(action);
      // These three do not give what they say.
      if (action == Action::air_fa || action == Action::air_fb) command.levers = lever::up_forward;
      if (action == Action::air_guard) command.levers = lever::up_back;
      for (const bool facing_right : {false, true}) {
        OfficialKeys& entry = by_facing[index_of(action)][facing_right ? 1 : 0];
        entry.keys_ = {key_for(command.first(), key::none, facing_right),
                       key_for(command.middle(), key::none, facing_right),
                       key_for(command.last(), command.button, facing_right)};
        entry.next_ = command.first() == lever::neutral ? 2 : 0;
      }
    }
  }

  std::array<std::array<OfficialKeys, 2>, action_count> by_facing{};
};
inline constexpr OfficialKeyTable official_key_table;

constexpr OfficialKeys::OfficialKeys(Action action, bool facing_right)
    : OfficialKeys(official_key_table.by_facing[index_of(action)][facing_right ? 1 : 0]) {}

}  // namespace icebreaker

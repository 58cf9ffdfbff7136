// Whether a policy keeps to the action mask shows in its actions. An export must play it likewise.
#pragma once

#include "agents/neural/action_mask.hpp"

namespace icebreaker {

// Of one player in one environment.
struct MaskUse {
  // The mask forbids about half of the actions, so this many in a row are not allowed by chance.
  static constexpr std::int64_t convincing_choices = 100;

  void add(int action) {
    ++choices;
    if (offered[action] == 0) last_forbidden = choices;
  }
  [[nodiscard]] bool lately_forbidden() const {
    return last_forbidden > 0 && choices - last_forbidden < convincing_choices;
  }

  ActionMask offered{};  // For its next choice.
  std::int64_t choices = 0;
  std::int64_t last_forbidden = 0;  // Counted from 1.
};

}  // namespace icebreaker

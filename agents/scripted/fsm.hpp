// A plain finite state machine: the baseline that evolved agents are measured against.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/prediction/position.hpp"

namespace icebreaker {

enum class Mode : std::uint8_t { approach, attack, defend, retreat };

struct FsmSettings {
  int attack_frames = 0;
  int alarm_frames = 0;
  int safe_distance = 0;
};

Mode next_mode(Mode mode, const Position& position, const FsmSettings& settings);

}  // namespace icebreaker

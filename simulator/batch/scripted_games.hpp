// Many scripts played at once, each from a state of its own.
#pragma once

#include "simulator/batch/batch.hpp"
#include "simulator/script.hpp"

namespace icebreaker {

struct ScriptedGame {
  const State* start = nullptr;
  State* end = nullptr;
  Script script;
  ControlBits controls{};
};

// Writes each game's end and controls, as play() would give them. Returns how many games went
// through the lanes, which take those that fit them and are as long as the first that does.
int play_together(const BatchRules& rules, std::span<ScriptedGame> games);

}  // namespace icebreaker

// What a bot's game leaves in the run's folder.
#pragma once

#include "harness/game/sandbox/bot_process.hpp"
#include "harness/runs/runner/game.hpp"

namespace icebreaker {

// In logs/. No two entrants have the same one, whatever their names are.
fs::path log_of(const Entrant& entrant, const Venue& venue);

// Adds what it printed to its log, and copies what it wrote into written/. Returns a warning if
// there was no more room for that.
std::optional<Warning> keep_traces(BotProcess& process, const GameOrder& order, Side side,
                                   const Venue& venue);
// The second half of that.
std::optional<Warning> keep_written(const PrivateFolder::Written& written, const GameOrder& order,
                                    Side side, const Venue& venue);

}  // namespace icebreaker

// Games as JSON, for the journal and for messages between MPI ranks.
#pragma once

#include "agents/json_file.hpp"
#include "harness/games/game.hpp"

namespace icebreaker {

// It arrives with this one of its profiles alone.
Json entrant_json(const Entrant& entrant, const AgentSpec& agent);
Json venue_json(const Venue& venue);
Json order_json(const GameOrder& order);
Json record_json(const GameRecord& record);  // Without the replay.

// These throw Json::exception or InputError if anything is missing or out of range.
Entrant entrant_from(const Json& json);
Venue venue_from(const Json& json);
GameOrder order_from(const Json& json);
GameRecord record_from(const Json& json, const GameSpec& game);

}  // namespace icebreaker

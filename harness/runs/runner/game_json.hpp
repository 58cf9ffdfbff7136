// Games as JSON, for the journal and for messages between MPI ranks.
#pragma once

#include "agents/formats/json_file.hpp"
#include "harness/runs/runner/game.hpp"

namespace icebreaker {

// A native agent arrives with only its profile for this character and league.
Json entrant_json(const Entrant& entrant, std::string_view character, bool speedrunning);
Json venue_json(const Venue& venue);
Json order_json(const GameOrder& order);
Json record_json(const GameRecord& record);  // Without the replay.

// These throw Json::exception or InputError if anything is missing or out of range.
Entrant entrant_from(const Json& json);
Venue venue_from(const Json& json);
GameOrder order_from(const Json& json);
GameRecord record_from(const Json& json, const GameSpec& game);

}  // namespace icebreaker

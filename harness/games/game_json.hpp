// Games as JSON, for the journal and for messages between MPI ranks.
#pragma once

#include "agents/json_file.hpp"
#include "harness/games/game.hpp"

namespace icebreaker {

Json venue_json(const Venue& venue);
Json order_json(const GameOrder& order);
Json record_json(const GameRecord& record);  // Without the replay.

// These throw Json::exception or InputError if anything is missing or out of range.
Venue venue_from(const Json& json);
GameOrder order_from(const Json& json);
GameRecord record_from(const Json& json, const GameSpec& game);

}  // namespace icebreaker

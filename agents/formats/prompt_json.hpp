// A prompt as the organisers' sample writes it, with its keys in the same order.
#pragma once

#include "agents/formats/json.hpp"
#include "agents/neural/prompt.hpp"

namespace icebreaker {

Json prompt_json(const Prompt& prompt);
// Throws InputError, naming the key, if one is missing or its value is impossible.
Prompt prompt_from(const Json& json);

}  // namespace icebreaker

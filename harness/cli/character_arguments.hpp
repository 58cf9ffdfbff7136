// The ways in which people give --character and --versus.
#pragma once

#include "harness/lineup/catalogue/venue.hpp"

namespace icebreaker {

// Agents or files may follow --character too, so only a word that is a character continues its
// list. Each gets a --character of its own.
std::vector<std::string> with_characters_marked(const std::vector<std::string>& words,
                                                const Venue& venue);

// Splits lists at commas, and turns each path into a name that the venue knows.
void resolve_characters(std::initializer_list<std::vector<std::string>*> lists, Venue& venue);

}  // namespace icebreaker

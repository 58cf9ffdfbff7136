// An opponent's habits as text, to be kept between games.
#pragma once

#include "agents/prediction/habit_model.hpp"

namespace icebreaker {

std::string habit_memory_text(const HabitModel::Tallies& tallies);

// Throws InputError if the text is damaged.
HabitModel::Tallies parse_habit_memory(std::string_view text);

}  // namespace icebreaker

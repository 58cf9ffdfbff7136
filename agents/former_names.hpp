// Parameters that have been renamed. A former name is still read, and is listed nowhere.
#pragma once

#include <string_view>

namespace icebreaker {

// `owner` is an agent's name, or a command that has settings. Any other name is returned as it is.
std::string_view current_name(std::string_view owner, std::string_view parameter);
// The name that journals and checkpoints store. It never changes, so that their runs resume.
std::string_view first_name(std::string_view owner, std::string_view parameter);

// In any letter case, and by any of its names.
bool same_parameter(std::string_view owner, std::string_view a, std::string_view b);

}  // namespace icebreaker

#pragma once

#include <functional>
#include <string>

namespace icebreaker {

// Takes a line for the user. Only the command line prints.
using Notify = std::function<void(const std::string&)>;

}  // namespace icebreaker

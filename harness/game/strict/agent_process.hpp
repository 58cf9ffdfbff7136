// This program again, as the process of one native agent.
#pragma once

#include <span>
#include <string_view>

namespace icebreaker {

// The program's first argument. The second is the name that the agent plays under, the third its
// name in the table, and the fourth the copy of its .bot file, if it has one.
inline constexpr std::string_view play_flag = "--agent-process";
// The same, to send bot_description() and end.
inline constexpr std::string_view describe_flag = "--describe-bot";

// Returns only if the arguments, which begin after the program's name, have neither flag.
void serve_as_agent_process(std::span<char*> arguments);

}  // namespace icebreaker

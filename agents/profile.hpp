// A profile is an agent and its parameters, kept as JSON.
#pragma once

#include "agents/agent_table.hpp"
#include "simulator/text/named_text.hpp"

namespace icebreaker {

struct Profile {
  AgentSpec agent;
  std::string made_by;  // The command that wrote it.
};

// For one league. Throws InputError, naming the file, unless the agent can be made from it.
// Without a reader, the files that it names are left unread. `resolve` may turn the name of its
// agent into one that is in the table.
Profile parse_profile(const NamedText& file, bool speedrunning = false,
                      const FileReader& reader = {},
                      const std::function<std::string(const std::string&)>& resolve = {});
// Even a damaged one.
bool looks_like_a_profile(const NamedText& file);
std::string profile_text(const Profile& profile);

}  // namespace icebreaker

#include "agents/formats/first_parameters.hpp"
#include "agents/formats/formats.hpp"

namespace icebreaker::formats {

void upgrade_profile(Json& json, int /*from_version*/) {
  const Json parameters = json.value("parameters", Json::object());
  if (!parameters.is_object() || !json.contains("agent")) return;  // The reader says why.
  AgentSpec stored{string_in(json, "agent")};
  for (const auto& [name, value] : parameters.items())
    stored.values[name] = string_in(parameters, name);
  const auto json_of = [](const AgentSpec& agent) {
    return Json{{"agent", agent.name}, {"parameters", agent.values}};
  };
  const AgentSpec standard = upgraded_agent(stored, false);
  json.update(json_of(standard));
  if (const AgentSpec speedrunning = upgraded_agent(stored, true); speedrunning != standard)
    json["speedrunning"] = json_of(speedrunning);
}

}  // namespace icebreaker::formats

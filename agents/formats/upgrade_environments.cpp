#include "agents/formats/first_parameters.hpp"
#include "agents/formats/formats.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker::formats {

void upgrade_environments(Json& snapshot, int from_version) {
  // Until version 4, this name meant the drawing in rectangles.
  Json& observation = snapshot.at("settings").at("observation");
  if (same_ignoring_case(observation.get<std::string>(), "display")) observation = "display-1";
  // Version 1 had no openings, and kept no count of the actions.
  for (Json& saved : snapshot.at("episodes")) {
    if (from_version == 1 && !saved.is_null()) saved["mask_use"] = {{0, 0}, {0, 0}};
  }
  for (Json& saved : snapshot.at("options")) {
    if (from_version == 1) {
      saved["options"]["openings"] = "never";
      saved["varies"] = Json::array_t(saved.at("agents").size());
    }
    if (from_version >= 3) continue;
    for (Json& stored : saved.at("agents")) {
      const AgentSpec agent = upgraded_agent({stored.at(0), stored.at(1)}, false);
      stored = {agent.name, agent.values, agent.name == "plans" ? Json::object() : stored.at(2)};
    }
  }
}

}  // namespace icebreaker::formats

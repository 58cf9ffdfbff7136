#include "harness/tuning/tuning_folder.hpp"

#include "agents/sealed_file.hpp"
#include "harness/games/journal.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

AgentSpec agent_in(const fs::path& profile) {
  return find_profiles(profile.string()).general.agent;
}

// Whatever the spelling of its values, and wherever its files lie.
Json effective_values(const AgentSpec& agent) {
  Json json{{"the profile's agent", agent.name}};
  for (const Parameter& parameter : parameters_of(agent)) {
    const auto file = agent.files.find(parameter.name);
    json["the profile's " + parameter.name] =
        file != agent.files.end() ? Json(fingerprint(file->second->text))
        : parameter.is_number()   ? Json(std::stod(parameter.value))
                                  : Json(lower_case(parameter.value));
  }
  return json;
}

}  // namespace

AgentSpec TuningFolder::start(const AgentSpec& asked, bool has_begun) const {
  if (!has_begun || !fs::exists(start_file())) {
    if (!has_begun && fs::exists(winner_file())) set_aside(winner_file(), notify_);
    write_file(replaced_file(), target_text());
    write_profile(start_file(), {asked}, notify_);
    return agent_in(start_file());
  }
  AgentSpec kept = agent_in(start_file());
  Json values = effective_values(asked);
  if (fs::exists(winner_file())) {
    const Json won = effective_values(agent_in(winner_file()));
    for (const auto& [name, value] : won.items()) {
      if (values.value(name, Json()) == value) values.erase(name);
    }
  }
  require_same_settings({{"settings", effective_values(kept)}}, values, path_);
  // An unfinished run of an earlier release.
  if (!fs::exists(replaced_file()) && !fs::exists(winner_file()))
    write_file(replaced_file(), target_text());
  return kept;
}

bool TuningFolder::started_from(const AgentSpec& agent) const {
  return fs::exists(start_file()) &&
         effective_values(agent_in(start_file())) == effective_values(agent);
}

void TuningFolder::keep_winner(const Profile& winner) const {
  if (fs::exists(winner_file())) {
    if (effective_values(agent_in(winner_file())) == effective_values(winner.agent)) return;
    set_aside(winner_file(), notify_);
  }
  write_profile(winner_file(), winner, notify_);
}

bool TuningFolder::may_replace_target() const { return file_holds(replaced_file(), target_text()); }

bool TuningFolder::target_is_winner() const {
  return fs::exists(target_) && !target_differs_from(agent_in(winner_file()));
}

bool TuningFolder::target_differs_from(const AgentSpec& agent) const {
  return fs::exists(target_) && effective_values(agent_in(target_)) != effective_values(agent);
}

std::string TuningFolder::target_text() const {
  return fs::exists(target_) ? read_file(target_).text : "";
}

}  // namespace icebreaker

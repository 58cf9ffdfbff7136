#pragma once

#include "harness/catalogue/profiles.hpp"
#include "harness/catalogue/venue.hpp"
#include "harness/lineup/python_bot.hpp"
#include "harness/lineup/submission.hpp"

namespace icebreaker {

// One of our agents, or somebody's jar or Python bot.
struct Entrant {
  std::string typed;
  std::string shown_name;  // As its opponent sees it. For a jar, the jar's name.
  AgentSpec agent;         // Nameless unless it is ours.
  LeagueProfiles by_league;
  std::string alias;  // If what was typed, such as ".", would mean nothing in a table.
  std::optional<PythonBot> python;
  std::string jar_file;                  // Absolute.
  std::optional<Submission> submission;  // If it is somebody else's, and is confined.
  std::string absence;  // Why it cannot be loaded, if it is known only from a journal.

  [[nodiscard]] const std::string& name() const { return alias.empty() ? typed : alias; }
  [[nodiscard]] ProfileSet profiles() const { return {{agent}, by_league}; }
  [[nodiscard]] bool is_ours() const { return !agent.name.empty(); }
  [[nodiscard]] bool is_jar() const { return !jar_file.empty(); }
  // Its jar, .py or .bot file. Empty if its code is ours.
  [[nodiscard]] std::string code_file() const;
  // If so, its games may differ from seed to seed. Its parameters can still make them all alike.
  [[nodiscard]] bool uses_seed() const;
};

// Whether it is "jar:Name", or a .jar path.
bool names_jar(std::string_view typed);
bool names_jar_by_path(std::string_view typed);

// From those, a .py path, or whatever find_profiles() takes. Throws InputError.
Entrant find_entrant(const std::string& typed, const Venue& venue);

}  // namespace icebreaker

#include "harness/jobs/tuning/tuning_folder.hpp"

#include "harness/runs/runner/manifest.hpp"

namespace icebreaker {

bool are_alike(const AgentSpec& first, const AgentSpec& second) {
  return EntrantContents::of(first).matches(EntrantContents::of(second));
}

AgentSpec TuningFolder::agent_in(const fs::path& profile) const {
  return find_profiles(profile.string()).agent_for("", speedrunning_);
}

AgentSpec TuningFolder::start(const AgentSpec& asked, bool has_begun) const {
  if (!has_begun || !fs::exists(start_file())) {
    if (!has_begun && fs::exists(winner_file())) set_aside(winner_file(), notify_);
    write_file(replaced_file(), target_text());
    write_profile(start_file(), {asked}, notify_);
    return agent_in(start_file());
  }
  AgentSpec kept = agent_in(start_file());
  EntrantContents wanted = EntrantContents::of(asked);
  if (fs::exists(winner_file())) {
    EntrantContents won = EntrantContents::of(agent_in(winner_file()));
    std::erase_if(wanted.parameters,
                  [&](const auto& value) { return won.parameters[value.first] == value.second; });
    std::erase_if(wanted.files,
                  [&](const auto& file) { return won.files[file.first] == file.second; });
  }
  require_same_contents(EntrantContents::of(kept), wanted, "the profile", path_);
  // An unfinished run of an earlier release.
  if (!fs::exists(replaced_file()) && !fs::exists(winner_file()))
    write_file(replaced_file(), target_text());
  return kept;
}

std::optional<AgentSpec> TuningFolder::kept_start() const {
  return fs::exists(start_file()) ? std::optional(agent_in(start_file())) : std::nullopt;
}

void TuningFolder::keep_winner(const Profile& winner) const {
  if (fs::exists(winner_file())) {
    if (are_alike(agent_in(winner_file()), winner.agent)) return;
    set_aside(winner_file(), notify_);
  }
  write_profile(winner_file(), winner, notify_);
}

bool TuningFolder::may_replace_target() const { return file_holds(replaced_file(), target_text()); }

bool TuningFolder::target_is_winner() const {
  return fs::exists(target_) && !target_differs_from(agent_in(winner_file()));
}

bool TuningFolder::target_differs_from(const AgentSpec& agent) const {
  return fs::exists(target_) && !are_alike(agent_in(target_), agent);
}

std::string TuningFolder::target_text() const {
  return fs::exists(target_) ? read_file(target_).text : "";
}

}  // namespace icebreaker

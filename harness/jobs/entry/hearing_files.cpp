#include "harness/jobs/entry/hearing_files.hpp"

#include "harness/game/sound/design.hpp"
#include "harness/lineup/catalogue/catalogue.hpp"
#include "harness/lineup/catalogue/limits.hpp"
#include "native/character_data.hpp"

namespace icebreaker {

DataFiles design_and_characters(EntryForm form, const Venue& venue) {
  // For characters that are not ours, so that our own design does not stand in for the game's.
  const fs::path folder = find_design(PerSide<std::string>{"ZEN", "ZEN"}, venue)->folder;
  if (folder.empty()) return {};
  DataFiles files;
  const auto found = files_of_design(folder);
  for (const Cue cue : played_cues()) {
    if (const std::vector<fs::path>& paths = found[static_cast<int>(cue)]; !paths.empty())
      files[file_name_of(cue)] =
          read_file(paths.front(), form == EntryForm::jar ? limit::file_bytes : largest_sound_file)
              .text;
  }
  Catalogue catalogue(venue);
  for (const std::string& name : catalogue.names()) {
    add_sprite_file(files, catalogue.load(name));
    if (form == EntryForm::pyftg) add_motions_file(files, catalogue.load(name));
  }
  if (form == EntryForm::jar)
    std::erase_if(files, [](const auto& file) { return file.first.size() > limit::name_length; });
  return files;
}

DataFiles hearing_files(const ProfileSet& profiles, EntryForm form, const Venue& venue,
                        const Notify& notify) {
  const AgentSpec& agent = profiles.general.agent;
  const bool is_needed = form == EntryForm::pyftg || listens(agent) || !venue.media.sounds.empty();
  if (!blind_form_of(agent)) {
    if (is_needed)
      throw InputError(agent.name, " does not play by sound. Package the agent blind.");
    return {};
  }
  try {
    DataFiles files = design_and_characters(form, venue);
    if (files.empty() && is_needed)
      throw InputError(
          "The entry must bring the sounds that the game will play. Give their folder as --sounds. "
          "The official "
          "ones are in https://github.com/TeamFightingICE/Generative-Sound-AI.");
    if (!files.empty() && !is_needed)
      notify("It brings copies of the game's sounds, for playing under --blind-player.");
    return files;
  } catch (const InputError& error) {
    if (is_needed) throw;
    notify(concat("Warning: it cannot play by sound. ", error.what()));
    return {};
  }
}

}  // namespace icebreaker

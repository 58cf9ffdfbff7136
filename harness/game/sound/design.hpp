// A sound design: a folder with a WAV file for each cue, or our own.
#pragma once

#include <optional>

#include "harness/base/support/files.hpp"
#include "harness/game/sound/wave_file.hpp"
#include "harness/lineup/catalogue/venue.hpp"
#include "simulator/sound/sounds.hpp"

namespace icebreaker {

Sound sound_of(Wave wave);

// By SoundMaker, as users name them.
inline constexpr std::array<std::string_view, 2> sound_maker_names{"7.1", "5.2"};

struct SoundDesign : Sounds {
  fs::path folder;                 // Empty for our own.
  std::string hash;                // Of its files. Empty for our own.
  std::vector<std::string> notes;  // What the user should know of it.
};

// The cue that a file is for, whatever its letter case, spaces and underscores.
std::optional<Cue> cue_of_file(const fs::path& file);

// What is in a design's folder, by cue. Of several files, the one with the exact name comes first.
// Throws InputError if it is no folder, or has too many files.
std::array<std::vector<fs::path>, cue_count> files_of_design(const fs::path& folder);
// The folder itself, or else its data/sounds, as in a game's or a generator's folder.
fs::path design_folder(const fs::path& given);

// It is made by code, and is the same on every machine.
std::shared_ptr<const SoundDesign> own_design();

// The venue's `sounds`, or else its generator's. Otherwise it is the game folder's, unless that has
// none or both characters are ours, and then it is our own. Any thread may call it, and files are
// read only once. Throws InputError if a file is damaged.
std::shared_ptr<const SoundDesign> find_design(const PerSide<std::string>& characters,
                                               const Venue& venue);
inline std::shared_ptr<const SoundDesign> find_design(const Matchup& matchup, const Venue& venue) {
  return find_design(PerSide<std::string>{matchup.characters.p1.name, matchup.characters.p2.name},
                     venue);
}

// The design's own notes, and one if ours stands in for that of an official character.
std::vector<std::string> notes_on(const SoundDesign& design,
                                  const PerSide<std::string>& characters);

}  // namespace icebreaker

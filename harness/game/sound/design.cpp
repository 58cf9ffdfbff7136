#include "harness/game/sound/design.hpp"

#include <boost/algorithm/string/join.hpp>

#include "harness/base/support/content_hash.hpp"
#include "harness/base/support/file_cache.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "simulator/error.hpp"
#include "simulator/replay.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t most_design_files = 1000;
constexpr std::int64_t most_design_samples = 2 * most_sound_samples;
constexpr std::size_t designs_kept = 2;

// 4.50's folder has only hits and music.
bool has_sounds_of_moves(const fs::path& folder) {
  return std::ranges::any_of(list_folder(folder), [](const fs::path& file) {
    const std::optional<Cue> cue = cue_of_file(file);
    return cue && *cue < Cue::light_hit &&
           sounding_of(static_cast<Action>(*cue)) != Sounding::silent;
  });
}

SoundDesign read_design(const fs::path& folder) {
  SoundDesign design;
  design.folder = folder;
  const auto files = files_of_design(folder);
  std::vector<std::string> missing;
  std::vector<std::string> unusual;
  std::string hashes;
  std::int64_t samples = 0;
  for (const Cue cue : played_cues()) {
    const std::vector<fs::path>& found = files[static_cast<int>(cue)];
    if (found.empty()) {
      missing.push_back(file_name_of(cue));
      continue;
    }
    const bool is_exact = found.front().filename() == file_name_of(cue);
    if (!is_exact && found.size() > 1)
      throw InputError(found[0].string(), " and ", found[1].filename().string(), " could both be ",
                       file_name_of(cue), ". Give one of them that name.");
    Wave wave = read_wave(found.front());
    samples += std::ssize(wave.channels) * std::ssize(wave.channels.front());
    if (samples > most_design_samples)
      throw InputError("The sounds in ", folder.string(), " are over the limit of ",
                       most_design_samples, " samples in all. Shorten them.");
    if (!is_exact || !wave.unusual_format.empty())
      unusual.push_back(found.front().filename().string());
    hashes += concat(name_of(cue), hash_of_file(found.front()));
    design[cue] = sound_of(std::move(wave));
  }
  if (hashes.empty())
    throw InputError(folder.string(),
                     " holds no sound design. That is a folder of WAV files such as ",
                     "STAND_A.wav and HitA.wav.");
  design.hash = hash_of(hashes);
  const auto note = [&](std::vector<std::string>& names, std::string_view before,
                        std::string_view after) {
    constexpr std::size_t most_named = 3;
    if (names.empty()) return;
    const std::size_t more = names.size() - std::min(names.size(), most_named);
    names.resize(names.size() - more);
    design.notes.push_back(
        concat(before, boost::join(names, ", "), more > 0 ? concat(" and ", more, " more") : "",
               after, " For details, run: icebreaker sounds check ", shell_word(folder.string())));
  };
  note(missing, "The sound design lacks ", ", so there is silence in their place.");
  note(unusual, "The official generator would not take ", ".");
  return design;
}

// It lies beside the generator's file, or above that. Empty if there is none.
fs::path generators_design(const std::string& typed) {
  if (typed.empty()) return {};
  const fs::path home = fs::absolute(typed.substr(0, end_of_path(typed, ':'))).parent_path();
  for (const fs::path& folder : {home, home.parent_path()}) {
    if (has_sounds_of_moves(folder / "data/sounds")) return folder / "data/sounds";
  }
  return {};
}

bool is_bundled(const std::string& character) {
  return fs::is_directory(resource("characters") / character);
}

}  // namespace

Sound sound_of(Wave wave) {
  Sound sound;
  for (std::vector<float>& channel : wave.channels) {
    if (!channel.empty()) sound.emplace_back(std::move(channel), wave.rate);
  }
  return sound;
}

std::optional<Cue> cue_of_file(const fs::path& file) {
  return is_hidden(file) ? std::nullopt : cue_of_file_name(file.filename().string());
}

std::array<std::vector<fs::path>, cue_count> files_of_design(const fs::path& folder) {
  if (!fs::is_directory(folder))
    throw InputError("There is no folder ", folder.string(),
                     ". A sound design is a folder of WAV files.");
  const std::vector<fs::path> all = list_folder(folder);
  if (all.size() > most_design_files)
    throw InputError(folder.string(), " has over ", most_design_files,
                     " files, the limit for a sound design. Is it the right folder?");
  std::array<std::vector<fs::path>, cue_count> files;
  for (const fs::path& file : all) {
    const std::optional<Cue> cue = cue_of_file(file);
    if (!cue) continue;
    std::vector<fs::path>& same = files[static_cast<int>(*cue)];
    same.insert(file.filename() == file_name_of(*cue) ? same.begin() : same.end(), file);
  }
  return files;
}

fs::path design_folder(const fs::path& given) {
  const fs::path inner = given / "data/sounds";
  return fs::is_directory(inner) && !has_sounds_of_moves(given) ? inner : given;
}

std::shared_ptr<const SoundDesign> find_design(const PerSide<std::string>& characters,
                                               const Venue& venue) {
  static FileCache<SoundDesign> designs(designs_kept);
  const bool is_given = !venue.media.sounds.empty();
  fs::path folder =
      is_given ? design_folder(venue.media.sounds) : generators_design(venue.media.generator);
  if (!is_given && folder.empty()) {
    folder = fs::path(venue.ice) / "data/sounds";
    if (venue.ice.empty() || (is_bundled(characters.p1) && is_bundled(characters.p2)) ||
        !has_sounds_of_moves(folder))
      return own_design();
  }
  std::vector<fs::path> files = list_folder(folder);
  files.push_back(folder);
  return designs.get(files, [&] { return read_design(folder); });
}

std::vector<std::string> notes_on(const SoundDesign& design,
                                  const PerSide<std::string>& characters) {
  if (!design.folder.empty() ||
      !(is_official_character(characters.p1) || is_official_character(characters.p2)))
    return design.notes;
  return {
      "No sound design is in the game's data/sounds, so Icebreaker's own is heard. The official "
      "one is in "
      "https://github.com/TeamFightingICE/Generative-Sound-AI: give its folder as --sounds (in "
      "Python, sounds=)."};
}

}  // namespace icebreaker

#include "harness/jobs/media/design_check.hpp"

#include <cmath>

#include "harness/base/support/interrupt.hpp"
#include "harness/game/sound/design.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using Findings = std::vector<DesignReport::Finding>;

// A sound's beginning at the game's rate, from its first audible sample. Another move soon replaces
// it, so the rest would not help a listener.
struct Onset {
  Cue cue;
  std::vector<float> samples;
};

Onset onset_of(Cue cue, const Sound& sound) {
  constexpr int most_blocks = 2 * frames_per_second;
  constexpr float audible_share = 0.05F;
  std::vector<float> samples;
  Clip::Block room;
  for (int block = 0; block < std::min(most_blocks, sound.front().blocks(OpenAl::v1_23_1));
       ++block) {
    samples.resize(samples.size() + block_samples);
    for (const Clip& channel : sound) {
      const float* values = channel.block({block}, OpenAl::v1_23_1, room);
      for (int i = 0; i < block_samples; ++i) samples[block * block_samples + i] += values[i];
    }
  }
  const auto magnitude = [](float value) { return std::abs(value); };
  const float audible = audible_share * std::abs(std::ranges::max(samples, {}, magnitude));
  samples.erase(samples.begin(), std::ranges::find_if(samples, [&](float value) {
                  return std::abs(value) >= audible;
                }));
  return {cue, std::move(samples)};
}

// Their correlation at the best of a few small shifts. Distance changes a sound's loudness, so
// that tells nothing.
double likeness(const std::vector<float>& a, const std::vector<float>& b) {
  constexpr std::size_t longest_shift = 8;
  const auto product = [](const std::vector<float>& first, std::size_t shift,
                          const std::vector<float>& second) {
    const std::size_t count = std::min(first.size() - std::min(shift, first.size()), second.size());
    double sum = 0;
    for (std::size_t i = 0; i < count; ++i) sum += first[shift + i] * second[i];
    return std::abs(sum);
  };
  double best = 0;
  for (std::size_t shift = 0; shift <= longest_shift; ++shift)
    best = std::max({best, product(a, shift, b), product(b, shift, a)});
  return best / std::sqrt(product(a, 0, a) * product(b, 0, b));
}

std::vector<DesignReport::Confusion> confusions_among(std::vector<Onset> rest) {
  constexpr double least_likeness = 0.95;
  std::vector<DesignReport::Confusion> confusions;
  while (!rest.empty()) {
    throw_if_interrupted();
    const std::vector<float> first = rest.front().samples;
    DesignReport::Confusion group;
    std::erase_if(rest, [&](const Onset& each) {
      if (each.samples != first && !(likeness(each.samples, first) >= least_likeness)) return false;
      group.cues.emplace_back(name_of(each.cue));
      group.are_identical = group.are_identical && each.samples == first;
      return true;
    });
    if (group.cues.size() > 1) confusions.push_back(std::move(group));
  }
  return confusions;
}

bool is_silent(const Wave& wave) {
  return std::ranges::all_of(wave.channels, [](const std::vector<float>& channel) {
    return std::ranges::all_of(channel, [](float value) { return value == 0; });
  });
}

// Empty unless there is something to hear.
Sound examine(const fs::path& file, Cue cue, Findings& findings) {
  const std::string name = file.filename().string();
  Wave wave;
  try {
    wave = read_wave(file);
  } catch (const InputError& error) {
    findings.push_back({name, "unreadable", error.what()});
    return {};
  }
  if (!wave.unusual_format.empty())
    findings.push_back({name, "format",
                        concat(name, " is ", wave.unusual_format,
                               ". It is read here, but the official generator would not take it. "
                               "Save it as a 16-bit WAV file.")});
  if (wave.channels.size() > 1 && cue != Cue::music)
    findings.push_back(
        {name, "stereo",
         name + " is in stereo, so it sounds the same wherever the fighter is. Save it in mono."});
  if (!is_silent(wave)) return sound_of(std::move(wave));
  if (cue != Cue::music)
    findings.push_back({name, "silent", name + " is silent. Put a sound in it."});
  return {};
}

// The official generator opens every file in the folder, whatever its name.
void examine_unplayed(const fs::path& file, const std::vector<std::string>& missing,
                      Findings& findings) {
  const std::string name = file.filename().string();
  const std::string guess = suggest(file.stem().string() + ".wav", missing);
  const std::size_t question =
      missing.empty() || is_hidden(file) ? std::string::npos : guess.find('?');
  if (!cue_of_file(file) && question != std::string::npos) {
    findings.push_back(
        {name, "misnamed", concat(name, " is never played. ", guess.substr(0, question + 1))});
  } else if (!same_ignoring_case(file.extension().string(), ".wav") || is_hidden(file)) {
    findings.push_back(
        {name, "stray",
         name + " is no WAV file, and would stop the official generator. Move it elsewhere."});
  } else {
    findings.push_back({name, "unused", name + " is never played."});
    try {
      read_wave(file);
    } catch (const InputError& error) {
      findings.back() = {name, "unreadable", error.what()};
    }
  }
}

}  // namespace

DesignReport check_design(const fs::path& given) {
  DesignReport report{design_folder(given)};
  const auto files = files_of_design(report.folder);
  require_sound_library();
  std::vector<fs::path> unplayed = list_folder(report.folder);
  std::vector<std::string> missing;
  std::vector<Onset> onsets;
  for (const Cue cue : played_cues()) {
    throw_if_interrupted();
    const std::string wanted = file_name_of(cue);
    const std::vector<fs::path>& found = files[static_cast<int>(cue)];
    if (found.empty()) {
      missing.push_back(wanted);
      report.findings.push_back({wanted, "missing", wanted + " is missing."});
      continue;
    }
    std::erase(unplayed, found.front());
    if (const std::string name = found.front().filename().string(); name != wanted)
      report.findings.push_back(
          {name, "misnamed",
           concat(name, " is read here, but the official generator needs the name ", wanted, ".")});
    const Sound sound = examine(found.front(), cue, report.findings);
    report.sounds_read += sound.empty() ? 0 : 1;
    if (!sound.empty() && cue != Cue::music) onsets.push_back(onset_of(cue, sound));
  }
  for (const fs::path& file : unplayed) examine_unplayed(file, missing, report.findings);
  report.confusions = confusions_among(std::move(onsets));
  return report;
}

}  // namespace icebreaker

#include "harness/game/referee/view.hpp"

#include "harness/game/screen/rectangles.hpp"
#include "harness/game/screen/scene.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

struct NamedView {
  std::string_view name;  // The first of each kind goes without its version.
  std::string_view versioned_name;
  Observation observation = Observation::data;
  Sense sense = Sense::frame_data;
  AudioForm audio = AudioForm::raw;
};

constexpr std::array<NamedView, 9> named_views{{
    {"data", "data-1"},
    {"present", "present-1", Observation::present},
    {"present-2", "present-2", Observation::present_2},
    {"prompt", "prompt-1", Observation::prompt},
    {"display", "display-2", Observation::data, Sense::screen},
    {"display-1", "display-1", Observation::data, Sense::rectangles},
    {"sound-raw", "sound-raw-1", Observation::data, Sense::sound, AudioForm::raw},
    {"sound-stereo", "sound-stereo-1", Observation::data, Sense::sound, AudioForm::stereo},
    {"sound-mel", "sound-mel-1", Observation::data, Sense::sound, AudioForm::mel},
}};

}  // namespace

View View::named(std::string_view observation, std::string_view stepping) {
  std::vector<std::string_view> names;
  for (const NamedView& each : named_views) {
    names.push_back(each.name);
    if (same_ignoring_case(observation, each.versioned_name)) observation = each.name;
  }
  const NamedView& chosen = named_views[position_of(observation, names, "observation")];
  const View view{{chosen.observation,
                   static_cast<Stepping>(position_of(stepping, stepping_names, "stepping"))},
                  chosen.sense,
                  chosen.audio};
  if (view.sense == Sense::sound && view.interface.stepping == Stepping::moves)
    throw InputError(
        "The stepping 'moves' needs frame data, which a player by sound does not get. "
        "Give 'every-frame' or 'frameskip'.");
  return view;
}

std::string View::observation_name() const {
  const auto* found = std::ranges::find_if(named_views, [this](const NamedView& each) {
    return each.observation == interface.observation && each.sense == sense && each.audio == audio;
  });
  return std::string(found->versioned_name);
}

std::vector<std::size_t> View::shape() const {
  if (is_picture()) return {display_shape.height, display_shape.width, 1};
  if (sense == Sense::sound) return shape_of(audio);
  return {static_cast<std::size_t>(size_of(interface.observation))};
}

std::size_t View::observation_bytes() const {
  if (is_picture()) return display_shape.size();
  return sizeof(float) * (sense == Sense::sound ? size_of(audio) : size_of(interface.observation));
}

Art View::art_for(const Matchup& matchup, const Venue& venue) const {
  return sense == Sense::screen ? official_art(matchup, venue) : Art();
}

ActionMask View::show(const Sources& sources, void* observation) const {
  const auto& [controls, present, matchup, tables, side, art, heard] = sources;
  if (is_picture()) {
    constexpr int inverted_by_gym = 1;
    const std::span pixels(static_cast<std::uint8_t*>(observation), display_shape.size());
    sense == Sense::screen
        ? draw_bots_picture({present, matchup, art, inverted_by_gym}, display_shape, pixels)
        : draw_rectangles(present, matchup, side, pixels);
    return tables.masks[side].affordable(present.fighters[side]);
  }
  const std::span values(static_cast<float*>(observation), observation_bytes() / sizeof(float));
  if (sense == Sense::sound) {
    write_audio(*heard, SoundMaker::generator, audio, values);
    ActionMask all;  // Any other mask would tell of the player's energy.
    all.fill(1);
    return all;
  }
  controls.encode(values);
  return controls.wants_action() ? controls.mask() : ActionMask{};
}

}  // namespace icebreaker

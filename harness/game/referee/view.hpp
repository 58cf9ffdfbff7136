// What a policy that is written in Python is shown, and how its actions are played.
#pragma once

#include "agents/neural/controls.hpp"
#include "harness/game/screen/art.hpp"
#include "harness/game/sound/audio_data.hpp"

namespace icebreaker {

enum class Sense : std::uint8_t {
  frame_data,
  rectangles,  // display-1.
  screen,      // The official picture, as Gym-FightingICE takes it.
  sound,       // It is given only what a blind player is.
};

struct View {
  // As Python names them. Throws InputError for any others.
  static View named(std::string_view observation, std::string_view stepping);

  [[nodiscard]] std::string observation_name() const;
  [[nodiscard]] std::string_view stepping_name() const {
    return stepping_names[static_cast<int>(interface.stepping)];
  }
  // If so, its observations are bytes, and not floats.
  [[nodiscard]] bool is_picture() const {
    return sense == Sense::rectangles || sense == Sense::screen;
  }
  [[nodiscard]] std::vector<std::size_t> shape() const;
  [[nodiscard]] std::size_t observation_bytes() const;
  // None unless it is of the screen. Throws InputError if it is missing.
  [[nodiscard]] Art art_for(const Matchup& matchup, const Venue& venue) const;

  // What a choice is made from.
  struct Sources {
    const Controls& controls;
    const State& present;  // Only a picture is of this.
    const Matchup& matchup;
    const MoveTables& tables;
    Side side;
    const Art& art;
    const SoundBlock* heard;  // Only for sound.
  };
  // Writes the observation, and returns the mask if a choice is wanted.
  ActionMask show(const Sources& sources, void* observation) const;

  Interface interface;
  Sense sense = Sense::frame_data;
  AudioForm audio = AudioForm::raw;
};

}  // namespace icebreaker

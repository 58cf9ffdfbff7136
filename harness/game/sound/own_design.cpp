// Each effect is a gliding tone with some noise, and no two have the same pitch.
#include <cmath>

#include "harness/game/sound/design.hpp"

namespace icebreaker {
namespace {

struct Recipe {
  double hertz;
  double glide = 1;  // The pitch at its end, over that at its start.
  double seconds;
  double noise = 0;  // Its share.
  double loudness = 0.8;
};

constexpr double semitone = 1.0594630943592953;

double semitones_above(double hertz, int count) {
  for (int i = 0; i < count; ++i) hertz *= semitone;
  return hertz;
}

Recipe recipe_for(Cue cue) {
  switch (cue) {
    case Cue::light_hit: return {190, 0.5, 0.12, 0.6};
    case Cue::heavy_hit: return {120, 0.3, 0.3, 0.5};
    case Cue::guard: return {2900, 0.9, 0.1, 0.3};
    case Cue::border: return {3300, 1, 0.25, 0, 0.4};
    case Cue::heartbeat: return {70, 0.7, 0.5, 0};
    case Cue::energy: return {900, 3, 0.4, 0, 0.5};
    default: break;
  }
  const auto action = static_cast<Action>(cue);
  if (action == Action::landing) return {90, 0.6, 0.15, 0.3};
  // Neighbours in the list are alike as moves, so they are put far apart in pitch.
  const double hertz = semitones_above(110, index_of(action) * 23 % action_count);
  switch (sounding_of(action)) {
    case Sounding::walk: return {hertz, 0.8, 0.2, 0.4, 0.4};
    case Sounding::crouch: return {hertz, 0.7, 0.12, 0.2, 0.4};
    case Sounding::fireball: return {hertz, 1.2, 0.3, 0.4};
    default: return {hertz, action < Action::throw_a ? 1.6 : 0.75, 0.25, 0.2};
  }
}

// In whole 16-bit steps, as a file would have it.
void add_tone(const Recipe& recipe, Random& random, std::vector<float>& samples) {
  constexpr double attack_seconds = 0.002;
  constexpr double steps = 32'768;
  const int count = static_cast<int>(recipe.seconds * sample_rate);
  double phase = 0;
  double hiss = 0;
  for (int i = 0; i < count; ++i) {
    const double done = static_cast<double>(i) / count;
    phase += recipe.hertz * (1 + (recipe.glide - 1) * done) / sample_rate;
    const double triangle = 4 * std::abs(phase - std::floor(phase) - 0.5) - 1;
    hiss = 0.6 * hiss + 0.4 * (2 * random.fraction() - 1);
    const double envelope =
        std::min(1.0, i / (attack_seconds * sample_rate)) * (1 - done) * (1 - done);
    const double value =
        recipe.loudness * envelope * ((1 - recipe.noise) * triangle + recipe.noise * hiss);
    samples.push_back(static_cast<float>(std::floor(value * steps) / steps));
  }
}

}  // namespace

std::shared_ptr<const SoundDesign> own_design() {
  static const std::shared_ptr<const SoundDesign> design = [] {
    auto made = std::make_shared<SoundDesign>();
    for (const Cue cue : played_cues()) {
      Random random(static_cast<int>(cue));
      std::vector<float> samples;
      if (cue == Cue::music) {
        for (const int note : {0, 12, 7, 12, 3, 15, 10, 15, 5, 17, 12, 17, 7, 19, 14, 10})
          add_tone({semitones_above(55, note), 1, 0.25, 0, 0.06}, random, samples);
      } else {
        add_tone(recipe_for(cue), random, samples);
      }
      (*made)[cue].emplace_back(std::move(samples), sample_rate);
    }
    return made;
  }();
  return design;
}

}  // namespace icebreaker

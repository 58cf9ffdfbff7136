#include "harness/game/sound/mixer.hpp"

#include <bit>
#include <utility>

namespace icebreaker {
namespace {

constexpr int ramp_samples(OpenAl version) {
  return version == OpenAl::v1_23_1 ? 64 : block_samples;
}

void add_steadily(const float* __restrict samples, int count, Gains gains, float* __restrict out) {
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    out[2 * i] += gains.left * samples[i];
    out[2 * i + 1] += gains.right * samples[i];
  }
}

void add_ramp(const float* __restrict samples, int count, Gains from, Gains to,
              float* __restrict out) {
  const float per_sample = 1 / static_cast<float>(count);
  for (int i = 0; i < count; ++i) {
    const float done = static_cast<float>(i) * per_sample;
    *out++ += (from.left + (to.left - from.left) * done) * samples[i];
    *out++ += (from.right + (to.right - from.right) * done) * samples[i];
  }
}

}  // namespace

void BlockPlan::mix(OpenAl version, SoundBlock& out) const {
  out.fill(0);
  Clip::Block room;
  for (const auto& [clip, place, from, to, is_fading] : parts) {
    const std::ptrdiff_t ramp = from == to ? 0 : ramp_samples(version);
    if (is_fading) clip->fading_block(place, std::span(room).first(ramp));
    const float* samples = is_fading ? room.data() : clip->block(place, version, room);
    if (ramp > 0) add_ramp(samples, static_cast<int>(ramp), from, to, out.data());
    if (!is_fading)
      add_steadily(samples + ramp, static_cast<int>(block_samples - ramp), to,
                   out.data() + 2 * ramp);
  }
}

void Mixer::advance(Voices& voices, BlockPlan& plan) {
  plan.parts.clear();
  // 1.23.1 fades out a voice that has ended. The older versions cut it dead.
  for (std::uint32_t rest = std::exchange(sounded_, 0); rest != 0; rest &= rest - 1) {
    const int number = std::countr_zero(rest);
    if (version_ == OpenAl::v1_23_1 && (voices.is_idle(number) || voices[number].block == 0))
      add_parts(heard_[number], {}, true, plan);
  }
  voices.for_each([&](int number) {
    const auto& [cue, block, bearing, own_gain] = voices[number];
    const Sound& sound = sounds_[cue];
    Heard& heard = heard_[number];
    Gains gains = heard.gains;
    if (std::exchange(bearings_[number], bearing) != bearing || block == 0) {
      // A stereo file has no place: each of its channels goes straight to one ear.
      gains = sound.size() > 1 ? Gains{own_gain, own_gain} : gains_at(bearing, own_gain, version_);
    }
    if (block == 0) heard = {&sound, {0, is_looped(cue)}, gains};
    add_parts(heard, gains, false, plan);
    heard.gains = gains;
    ++heard.place.block;
    sounded_ |= 1U << number;
  });
  voices.advance();
}

void Mixer::add_parts(const Heard& voice, Gains to, bool is_fading, BlockPlan& plan) {
  const Sound& sound = *voice.sound;
  const Gains from = voice.gains;
  if (sound.size() == 1)
    return plan.parts.push_back({sound.data(), voice.place, from, to, is_fading});
  plan.parts.push_back({&sound.front(), voice.place, {from.left, 0}, {to.left, 0}, is_fading});
  plan.parts.push_back({&sound.back(), voice.place, {0, from.right}, {0, to.right}, is_fading});
}

}  // namespace icebreaker

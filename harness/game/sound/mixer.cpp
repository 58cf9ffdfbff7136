#include "harness/game/sound/mixer.hpp"

#include <bit>
#include <cmath>

namespace icebreaker {
namespace {

constexpr int ramp_samples(OpenAl version) {
  return version == OpenAl::v1_23_1 ? 64 : block_samples;
}

// Of an angle from straight ahead. These take only square roots, which every machine rounds alike.
struct Direction {
  double cosine;
  double sine;

  // For an angle in front: half as much again, but no more than a right angle.
  [[nodiscard]] Direction widened() const {
    if (cosine <= 0.5) return {0, std::copysign(1.0, sine)};
    const double half_cosine = std::sqrt((1 + cosine) / 2);
    const double half_sine = sine / (2 * half_cosine);
    return {cosine * half_cosine - sine * half_sine, sine * half_cosine + cosine * half_sine};
  }
};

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

Gains gains_at(Bearing bearing, double own_gain, OpenAl version) {
  constexpr double rolloff = 0.01;
  const double right = bearing.right;
  const double behind = bearing.behind;
  const double distance = std::sqrt(right * right + behind * behind);
  Direction direction =
      distance == 0 ? Direction{1, 0} : Direction{-behind / distance, right / distance};
  if (direction.cosine > 0) direction = direction.widened();
  const double gain = own_gain / (1 + rolloff * (std::max(distance, 1.0) - 1));
  const double both = 0.5 + (version == OpenAl::v1_23_1 ? 0.0956623 : 0.2071068) * direction.cosine;
  const auto ear = [&](double side) {
    const double share = both + side * direction.sine;  // The far ear's can be just below 0.
    return static_cast<float>(gain * (version == OpenAl::v1_23_1 ? share : std::max(share, 0.0)));
  };
  return {ear(-0.5), ear(0.5)};
}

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

void Mixer::play(int voice, Cue cue, Bearing bearing, Repeat repeat, double gain) {
  stop(voice);
  if (design_[cue].empty()) return;
  sounding_ |= 1U << voice;
  voices_[voice] = {&design_[cue], {0, repeat == Repeat::looped}, gain};
  move(voice, bearing);
}

// A stereo file has no place: each of its channels goes straight to one ear.
void Mixer::move(int voice, Bearing bearing) {
  if (is_idle(voice)) return;
  Voice& moved = voices_[voice];
  const auto own = static_cast<float>(moved.own_gain);
  moved.wanted =
      moved.sound->size() > 1 ? Gains{own, own} : gains_at(bearing, moved.own_gain, version_);
  if (moved.place.block == 0) moved.gains = moved.wanted;
}

// 1.23.1 fades out a voice that has been heard. 1.17.2 cuts it dead.
void Mixer::stop(int voice) {
  if (is_idle(voice)) return;
  sounding_ &= ~(1U << voice);
  if (version_ == OpenAl::v1_23_1 && voices_[voice].place.block > 0)
    add_parts(voices_[voice], {}, true, fades_);
}

void Mixer::stop_all() {
  for (int voice = 0; voice < voice_count; ++voice) stop(voice);
}

void Mixer::advance(BlockPlan& plan) {
  plan.parts.assign(fades_.parts.begin(), fades_.parts.end());
  fades_.parts.clear();
  for (std::uint32_t rest = sounding_; rest != 0; rest &= rest - 1) {
    const int number = std::countr_zero(rest);
    Voice& voice = voices_[number];
    add_parts(voice, voice.wanted, false, plan);
    voice.gains = voice.wanted;
    ++voice.place.block;
    if (!voice.place.looped && voice.sound->front().ends_within(voice.place.block, version_))
      stop(number);
  }
}

void Mixer::add_parts(const Voice& voice, Gains to, bool is_fading, BlockPlan& plan) {
  const Sound& sound = *voice.sound;
  const Gains from = voice.gains;
  if (sound.size() == 1)
    return plan.parts.push_back({sound.data(), voice.place, from, to, is_fading});
  plan.parts.push_back({&sound.front(), voice.place, {from.left, 0}, {to.left, 0}, is_fading});
  plan.parts.push_back({&sound.back(), voice.place, {0, from.right}, {0, to.right}, is_fading});
}

}  // namespace icebreaker

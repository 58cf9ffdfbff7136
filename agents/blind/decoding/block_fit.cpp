#include "agents/blind/decoding/block_fit.hpp"

#include <cmath>

namespace icebreaker {
namespace {

constexpr int most_voices = LeastSquares::capacity / 2;
constexpr int most_new_voices = 6;
constexpr int most_full_searches = 2;
constexpr std::size_t shortlist_length = 6;

// Shares of a block's energy. Rounding leaves the first, and a fit that leaves the second has
// probably missed a voice.
constexpr double rounding_share = 1e-7;
constexpr double missed_voice_share = 1e-3;
// Scores of a candidate: one that is worth trying, and one that ends the search.
constexpr double least_score = 0.05;
constexpr double convincing_score = 0.5;
// There are many more blocks to choose from in mid-sound, so more is asked of one.
constexpr double least_late_clarity = 1;
// What is unexplained is seldom white, so it counts as fewer samples than it has.
constexpr double independent_samples = 100;
// No place on the stage is quieter than this, and two voices together are no louder.
constexpr double least_gain = 0.03;
constexpr double most_gain = 2.2;
constexpr int most_doubtful_blocks = 30;

std::shared_ptr<const Signal> ramp_of(const Signal& signal) {
  auto ramp = std::make_shared<Signal>();
  for (int i = 0; i < std::ssize(signal); ++i)
    (*ramp)[i] = signal[i] * static_cast<float>(std::ssize(signal) - i) / block_samples;
  return ramp;
}

bool has_possible_gains(const FittedVoice& voice) {
  constexpr double deviations = 3;
  const auto [mid, side] = voice.gains;
  const auto [mid_error, side_error] = voice.error;
  const double least = std::max(least_gain, 0.8 * (std::abs(side) - deviations * side_error));
  return mid + deviations * mid_error >= least && mid - deviations * mid_error <= most_gain;
}

}  // namespace

BlockFit::BlockFit(const Dictionary& dictionary, const MidSide<Signal>& block,
                   std::vector<FittedVoice> voices)
    : dictionary_(&dictionary),
      block_(&block),
      energy_(dot(block[0], block[0]) + dot(block[1], block[1]) + Atom::quietest),
      voices_(std::move(voices)) {
  fit();
}

void BlockFit::fit() {
  for (FittedVoice& voice : voices_) {
    const Atom& atom = *voice.atom;
    if (!voice.ramp && dictionary_->version() != OpenAl::v1_23_1 && is_looped(atom.cue) &&
        atom.cue != Cue::music && atom.block > 0)
      voice.ramp = ramp_of(atom.signal(0));
  }
  for (const int channel : both_channels) {
    LeastSquares::Columns columns;
    for (const FittedVoice& voice : voices_) columns.push_back(&voice.atom->signal(channel));
    for (const FittedVoice& voice : voices_) {
      if (voice.ramp) columns.push_back(voice.ramp.get());
    }
    channels_[channel].solve(columns, (*block_)[channel]);
  }
  constexpr double crosstalk = 1e-4;
  for (const int channel : both_channels) {
    noise_[channel] = channels_[channel].residual_energy() + rounding_share * energy_ +
                      crosstalk * channels_[1 - channel].residual_energy();
  }
  for (int i = 0; i < std::ssize(voices_); ++i) {
    FittedVoice& voice = voices_[i];
    voice.clarity = 0;
    for (const int channel : both_channels) {
      const double gain = voice.gains[channel] = channels_[channel].weight(i);
      const double own_energy = channels_[channel].own_energy(i);
      voice.error[channel] = std::sqrt(noise_[channel] / independent_samples / own_energy);
      voice.clarity += gain * gain * own_energy / noise_[channel];
    }
  }
}

double BlockFit::unexplained_share() const {
  return (channels_[0].residual_energy() + channels_[1].residual_energy()) / energy_;
}

void BlockFit::complete(int recent_blocks, std::span<const int> music_blocks) {
  int full_searches = 0;
  for (int added = 0; added < most_new_voices && std::ssize(voices_) < most_voices &&
                      unexplained_share() > rounding_share;
       ++added) {
    Candidate best = best_of(recent_blocks, {});
    if (best.score < convincing_score && unexplained_share() > missed_voice_share &&
        full_searches++ < most_full_searches) {
      const Candidate late = best_of(Dictionary::searched_blocks, music_blocks);
      if (late.score > 2 * best.score) best = late;
    }
    if (best.score < least_score) break;
    voices_.push_back({best.atom});
    fit();
  }
  while (true) {
    int worst = -1;
    for (int i = 0; i < std::ssize(voices_); ++i) {
      const FittedVoice& voice = voices_[i];
      const auto first = dictionary_->audible_blocks(voice.atom->cue);
      const bool is_late = !voice.expected &&
                           (first.empty() || voice.atom->block >= first[0]->block + recent_blocks);
      if ((is_absent(i) || (is_late && voice.clarity < least_late_clarity)) &&
          (worst < 0 || voice.clarity < voices_[worst].clarity))
        worst = i;
    }
    if (worst < 0) return;
    voices_.erase(voices_.begin() + worst);
    fit();
  }
}

bool BlockFit::is_absent(int voice) const {
  const FittedVoice& fitted = voices_[voice];
  if (!has_possible_gains(fitted)) return true;
  if (!fitted.expected) return fitted.clarity < least_clarity;
  double expected_clarity = 0;
  for (const int channel : both_channels) {
    const double gain = (*fitted.expected)[channel];
    expected_clarity += gain * gain * channels_[channel].own_energy(voice) / noise_[channel];
  }
  return (expected_clarity > least_clarity && fitted.clarity < expected_clarity / 10) ||
         (fitted.doubtful_blocks > most_doubtful_blocks && fitted.clarity < least_clarity);
}

// A shortlist is made by plain correlation, which is far cheaper than the exact score.
BlockFit::Candidate BlockFit::best_of(int blocks_each, std::span<const int> music_blocks) const {
  std::array<Candidate, shortlist_length> shortlist;
  const auto consider = [&](const Dictionary::Entry& atom) {
    if (atom->is_silent()) return;
    double score = 0;
    for (const int channel : both_channels) {
      const double product = dot(atom->signal(channel), channels_[channel].residual());
      score += product * product / ((atom->energy[channel] + Atom::quietest) * noise_[channel]);
    }
    Candidate& weakest = *std::ranges::min_element(shortlist, {}, &Candidate::score);
    if (score > weakest.score) weakest = {atom, score};
  };
  for (int cue = 0; cue < cue_count; ++cue) {
    const auto blocks = dictionary_->audible_blocks(static_cast<Cue>(cue));
    std::ranges::for_each(blocks.first(std::min<std::size_t>(blocks.size(), blocks_each)),
                          consider);
  }
  for (const int block : music_blocks) {
    if (dictionary_->has(Cue::music, block)) consider(dictionary_->atom(Cue::music, block));
  }
  for (Candidate& candidate : shortlist)
    candidate.score = candidate.atom ? exact_score(*candidate.atom) : 0;
  return *std::ranges::max_element(shortlist, {}, &Candidate::score);
}

double BlockFit::exact_score(const Atom& atom) const {
  double score = 0;
  double loudness = 0;
  for (const int channel : both_channels) {
    const double product = dot(atom.signal(channel), channels_[channel].residual());
    const double own_energy =
        channels_[channel].own_energy(atom.signal(channel), atom.energy[channel]);
    score += product * product / (own_energy * noise_[channel]);
    loudness = std::max(loudness, std::abs(product) / own_energy);
  }
  return loudness >= least_gain / 2 && loudness <= 2 * most_gain ? score : 0;
}

double BlockFit::likeness(const FittedVoice& voice, const Atom& other) const {
  const Atom& own = *voice.atom;
  const double product = dot(own.signal(0), other.signal(0));
  const double shared = product * product / (other.energy[0] + Atom::quietest);
  double contrast = 0;  // The clarity of their difference.
  for (const int channel : both_channels) {
    const double gain = voice.gains[channel];
    contrast += gain * gain * (own.energy[0] - shared) / noise_[channel];
  }
  constexpr double same_but_for_rounding = 0.99999;
  const bool is_alike = shared > same_but_for_rounding * own.energy[0] ||
                        (shared > own.energy[0] / 2 && contrast < least_clarity);
  return product > 0 && is_alike ? product / own.energy[0] : 0;
}

}  // namespace icebreaker

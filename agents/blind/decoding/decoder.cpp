#include "agents/blind/decoding/decoder.hpp"

#include <cmath>
#include <utility>

#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

// The generator's other version of OpenAL is tried on blocks that fit worse than this, so many
// times at most. A trial that the present version clearly wins counts for more.
constexpr double inexact_share = 1e-5;
constexpr int version_trials = 600;
constexpr int trials_for_a_win = 40;
// Another explanation must leave this much less unexplained to displace the usual one.
constexpr double clear_improvement = 4;
constexpr double poor_share = 1e-3;
constexpr double noisy_share = 0.1;
constexpr int longest_tested_gap = 16;

constexpr double full_clarity = 10;
constexpr int refined_blocks = 12;
constexpr double fine_error = 1e-3;  // As a share of the gain, about half a pixel.
// How far a fighter's gains can change in a frame, as a share.
constexpr double drift_per_frame = 0.04;

// Of a frame whose block was repeated or missed, or was partly unexplained.
constexpr double untimely_trust = 0.15;
constexpr double noisy_trust = 0.3;
constexpr double late_audibility = 0.3;

HeardVoice heard_from(const FittedVoice& voice, const std::array<float, cue_count>& scales) {
  const double certainty = natural_log(1 + voice.clarity) / natural_log(1 + full_clarity);
  return {scales, voice.gains, voice.error, std::min(certainty, 1.0),
          voice.atom->signals.size() == 1};
}

bool is_usable(const SoundBlock& block) {
  constexpr float loudest = 1000;
  return std::ranges::all_of(block, [](float sample) { return std::abs(sample) < loudest; });
}

}  // namespace

Decoder::Decoder(std::shared_ptr<const Sounds> design)
    : design_(std::move(design)),
      cubic_(*design_, OpenAl::v1_23_1),
      linear_(*design_, OpenAl::v1_19_1),
      version_trials_left_(version_trials) {
  for (int cue = 0; cue < cue_count; ++cue) {
    const auto blocks = cubic_.audible_blocks(static_cast<Cue>(cue));
    log_.audibility[cue] = blocks.empty() ? 0 : blocks[0]->block == 0 ? 1 : late_audibility;
  }
}

void Decoder::begin_round(SoundMaker maker) {
  maker_ = maker;
  if (maker == SoundMaker::engine) log_.version = OpenAl::v1_17_2;
  log_.onsets.clear();
  log_.news.clear();
  log_.frames.fill({});
  voices_.clear();
  scales_.clear();
  times_.clear();
  last_block_.fill(0);
  last_frame_ = last_fresh_frame_ = maker == SoundMaker::engine ? 0 : -1;
  music_block_ = -1;
  repeats_ = lag_ = music_sweep_ = 0;
}

void Decoder::hear(const SoundBlock& block, int frame) {
  if (frame <= last_frame_) return;
  for (int each = std::max(last_frame_ + 1, frame - SoundLog::length); each <= frame; ++each)
    log_[each] = {untimely_trust};
  last_frame_ = frame;
  std::erase_if(log_.onsets,
                [&](const Onset& onset) { return onset.frames.last < frame - SoundLog::length; });
  const bool is_silent = block == SoundBlock{};
  ++tally_.blocks;
  tally_.sounding_blocks += is_silent ? 0 : 1;
  if (!is_usable(block) || (!is_silent && block == last_block_)) {
    ++repeats_;
    return;
  }
  last_block_ = block;
  const MidSide<Signal> channels = emphasised(block.data(), &block[1], 2);
  const int blocks = blocks_played(channels, frame - last_fresh_frame_);
  note_times(frame, blocks);
  const BlockFit fit = explain(channels, blocks);
  write_down(fit, frame);
  if (tally_.sounding_blocks == 0 || (is_silent && cubic_.has(Cue::music, music_block_) &&
                                      !cubic_.atom(Cue::music, music_block_)->is_silent()))
    log_[frame] = {};
}

BlockFit Decoder::continued(const MidSide<Signal>& block, OpenAl version, int blocks) const {
  const Dictionary& atoms = dictionary(version);
  std::vector<FittedVoice> voices;
  for (const FittedVoice& voice : voices_) {
    const Cue cue = voice.atom->cue;
    const int place = voice.atom->block + blocks;
    if (atoms.has(cue, place))
      voices.push_back(
          {atoms.atom(cue, place), voice.expected, voice.onset, voice.doubtful_blocks});
  }
  if (music_block_ < 0 && atoms.has(Cue::music, 0))
    voices.push_back({atoms.atom(Cue::music, blocks - 1)});
  return {atoms, block, std::move(voices)};
}

// A late generator plays no blocks for the frames that it misses.
int Decoder::blocks_played(const MidSide<Signal>& block, int frames) const {
  int best = std::max(frames - repeats_, 1);
  const BlockFit usual = continued(block, log_.version, best);
  if (usual.voices().empty() || usual.unexplained_share() < poor_share) return best;
  double least = usual.misfit() / (frames > 1 ? 1 : clear_improvement);
  for (int blocks = std::max(frames - longest_tested_gap, 1); blocks <= frames + 1; ++blocks) {
    const double misfit = continued(block, log_.version, blocks).misfit() * (frames > 1 ? 1.2 : 1);
    if (misfit < least) std::tie(least, best) = std::pair(misfit, blocks);
  }
  return best;
}

// After a repeat, the next block may be of an earlier frame, and the one after that has the
// sounds that began meanwhile.
void Decoder::note_times(int frame, int blocks) {
  const int frames = frame - std::exchange(last_fresh_frame_, frame);
  const int lag = std::max({frames - blocks, std::exchange(repeats_, 0), 0});
  const int blur = std::max(lag, std::exchange(lag_, lag));
  for (int back = std::min(blocks, Dictionary::searched_blocks) - 1; back >= 0; --back)
    times_.push_front({frame - back - blur, frame - back});
  times_.resize(std::min<std::size_t>(times_.size(), Dictionary::searched_blocks));
}

BlockFit Decoder::explain(const MidSide<Signal>& block, int blocks) {
  const std::vector<int> music = places_in_the_music();
  const auto completed = [&](OpenAl version) {
    BlockFit fit = continued(block, version, blocks);
    fit.complete(blocks + 1, music);
    return fit;
  };
  BlockFit fit = completed(log_.version);
  if (maker_ == SoundMaker::generator && version_trials_left_ > 0 &&
      fit.unexplained_share() > inexact_share) {
    const OpenAl version = log_.version == OpenAl::v1_23_1 ? OpenAl::v1_19_1 : OpenAl::v1_23_1;
    BlockFit other = completed(version);
    version_trials_left_ -=
        clear_improvement * fit.misfit() < other.misfit() ? trials_for_a_win : 1;
    if (clear_improvement * other.misfit() < fit.misfit()) {
      log_.version = version;
      version_trials_left_ = std::max(version_trials_left_, version_trials / 2);
      fit = std::move(other);
    }
  }
  music_block_ += blocks;
  return fit;
}

// Near where it should be. While it is lost, a further stretch is tried on each frame.
std::vector<int> Decoder::places_in_the_music() {
  constexpr int near = 6;
  constexpr int stretch = 16;
  std::vector<int> blocks;
  for (int offset = -near; offset <= near; ++offset) blocks.push_back(music_block_ + offset);
  if (std::ranges::any_of(voices_,
                          [](const FittedVoice& voice) { return voice.atom->cue == Cue::music; })) {
    music_sweep_ = 0;
    return blocks;
  }
  const int latest = last_frame_ + stretch;
  for (int i = 0; i < stretch; ++i) blocks.push_back(latest - music_sweep_++ % (latest + 1));
  return blocks;
}

void Decoder::write_down(const BlockFit& fit, int frame) {
  SoundLog::Frame& heard = log_[frame];
  const bool is_timely = times_.front().first == frame;
  if (is_timely)
    heard = {fit.unexplained_share() > noisy_share ? noisy_trust : 1, SoundLog::Loops()};
  std::vector<FittedVoice> voices = fit.voices();
  std::vector<std::array<float, cue_count>> scales(voices.size());
  for (std::size_t i = 0; i < voices.size(); ++i) {
    FittedVoice& voice = voices[i];
    const Atom& atom = *voice.atom;
    if (atom.cue == Cue::music) {
      music_block_ = atom.block;
    } else {
      if (voice.expected) {
        refine(fit, voice);
      } else {
        voice.onset = add_onset(fit, voice);
      }
      const Onset* onset = onset_numbered(voice.onset);
      const auto before = std::ranges::find(voices_, voice.onset, &FittedVoice::onset);
      if (onset != nullptr) {
        scales[i] = onset->voice.scales;
      } else if (before != voices_.end()) {
        scales[i] = scales_[before - voices_.begin()];
      }
      if (heard.loops && is_looped(atom.cue) && atom.block > 0)
        heard.loops->push_back(heard_from(voice, scales[i]));
    }
    const bool stands_out = voice.clarity >= BlockFit::least_clarity;
    voice.doubtful_blocks = stands_out ? 0 : voice.doubtful_blocks + 1;
    if (stands_out) voice.expected = voice.gains;
  }
  voices_ = std::move(voices);
  scales_ = std::move(scales);
}

int Decoder::add_onset(const BlockFit& fit, const FittedVoice& voice) {
  const Atom& atom = *voice.atom;
  std::array<float, cue_count> scales{};
  for (int index = 0; index < static_cast<int>(Cue::music); ++index) {
    const auto cue = static_cast<Cue>(index);
    if (log_.audibility[index] > 0 && fit.dictionary().has(cue, atom.block))
      scales[index] =
          static_cast<float>(fit.likeness(voice, *fit.dictionary().atom(cue, atom.block)));
  }
  scales[static_cast<int>(atom.cue)] = 1;
  const int earliest = times_.back().first - (atom.block - static_cast<int>(times_.size()) + 1);
  Onset onset{onsets_++,
              atom.block < std::ssize(times_) ? times_[atom.block] : FrameSpan{earliest, earliest},
              heard_from(voice, scales)};
  const int moved_frames =
      onset.frames.last - onset.frames.first + (is_looped(atom.cue) ? atom.block : 0);
  for (double& error : onset.voice.error)
    error += drift_per_frame * moved_frames * std::abs(voice.gains[0]);
  tally_.clear_onsets += voice.clarity > full_clarity ? 1 : 0;

  // It may be a voice that was lost for a while, or was first taken for one that begins alike.
  for (Onset& known : log_.onsets) {
    if (atom.block == 0 || known.frames.last != onset.frames.last ||
        std::ranges::count(fit.voices(), known.number, &FittedVoice::onset) > 0)
      continue;
    if (known.voice.may_be(atom.cue) && known.voice.certainty >= onset.voice.certainty &&
        known.voice.scales == scales)
      return known.number;
    if (!known.voice.may_be(atom.cue) && known.voice.certainty >= 1) continue;
    onset.number = known.number;
    log_.news.push_back(known = onset);
    return known.number;
  }
  log_.onsets.push_back(onset);
  log_.news.push_back(onset);
  return onset.number;
}

// A sound's later blocks may be louder than its first, or tell it from another that begins alike.
void Decoder::refine(const BlockFit& fit, const FittedVoice& voice) {
  const Atom& atom = *voice.atom;
  Onset* onset = onset_numbered(voice.onset);
  if (onset == nullptr || atom.block > refined_blocks || voice.clarity < 1) return;
  HeardVoice& known = onset->voice;
  bool is_revised = false;
  for (int index = 0; index < cue_count; ++index) {
    const auto cue = static_cast<Cue>(index);
    if (cue == atom.cue || !known.may_be(cue) ||
        (fit.dictionary().has(cue, atom.block) &&
         fit.likeness(voice, *fit.dictionary().atom(cue, atom.block)) > 0))
      continue;
    known.scales[index] = 0;
    is_revised = true;
  }
  const HeardVoice now = heard_from(voice, known.scales);
  const double error = known.error[0] + known.error[1];
  if (!is_looped(atom.cue) && onset->frames.first == onset->frames.last &&
      error > fine_error * known.gains[0] && 2 * (now.error[0] + now.error[1]) < error) {
    known = now;
    is_revised = true;
  }
  if (is_revised) log_.news.push_back(*onset);
}

Onset* Decoder::onset_numbered(int number) {
  const auto found = std::ranges::find(log_.onsets, number, &Onset::number);
  return found == log_.onsets.end() ? nullptr : &*found;
}

}  // namespace icebreaker

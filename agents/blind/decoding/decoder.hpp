// Follows the voices from block to block, and writes down when each began and how loud it is in
// each ear. It knows the design's waveforms, and nothing of the fight.
#pragma once

#include "agents/blind/decoding/block_fit.hpp"
#include "agents/blind/sound_log.hpp"
#include "simulator/sound/sound_rules.hpp"

namespace icebreaker {

class Decoder {
 public:
  explicit Decoder(std::shared_ptr<const Sounds> design);
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;
  ~Decoder() = default;

  void begin_round(SoundMaker maker);
  // Takes the block that should be this frame's. Frames come in order, but some may be missing.
  void hear(const SoundBlock& block, int frame);

  SoundLog& log() { return log_; }
  [[nodiscard]] const SoundLengths& lengths() const { return cubic_.lengths(); }

  // Counts over the whole game.
  struct Tally {
    int blocks = 0;
    int sounding_blocks = 0;
    int clear_onsets = 0;
  };
  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  [[nodiscard]] const Dictionary& dictionary(OpenAl version) const {
    return version == OpenAl::v1_23_1 ? cubic_ : linear_;
  }
  [[nodiscard]] BlockFit continued(const MidSide<Signal>& block, OpenAl version, int blocks) const;
  [[nodiscard]] int blocks_played(const MidSide<Signal>& block, int frames) const;
  BlockFit explain(const MidSide<Signal>& block, int blocks);
  std::vector<int> places_in_the_music();
  void note_times(int frame, int blocks);
  void write_down(const BlockFit& fit, int frame);
  int add_onset(const BlockFit& fit, const FittedVoice& voice);
  void refine(const BlockFit& fit, const FittedVoice& voice);
  Onset* onset_numbered(int number);

  std::shared_ptr<const Sounds> design_;
  Dictionary cubic_;
  Dictionary linear_;
  SoundLog log_;
  Tally tally_;
  int version_trials_left_;
  int onsets_ = 0;

  // Of the round.
  SoundMaker maker_ = SoundMaker::generator;
  std::vector<FittedVoice> voices_;
  std::vector<std::array<float, cue_count>> scales_;  // For each of those.
  std::deque<FrameSpan> times_;                       // Of the blocks played, latest first.
  SoundBlock last_block_{};
  int last_frame_ = -1;
  int last_fresh_frame_ = -1;
  int repeats_ = 0;  // Since then.
  int lag_ = 0;      // The frames by which that block may have been late.
  int music_block_ = -1;
  int music_sweep_ = 0;
};

}  // namespace icebreaker

// One block, explained as a sum of voices with free gains. Voices are added greedily, by orthogonal
// least squares (Chen, Billings and Luo, 1989), and then those that explain nothing are dropped.
#pragma once

#include "agents/blind/decoding/dictionary.hpp"
#include "agents/blind/decoding/least_squares.hpp"

namespace icebreaker {

struct FittedVoice {
  Dictionary::Entry atom;
  std::optional<MidSide<double>> expected;  // Its gains in the last block, unless it is new.
  int onset = -1;                           // Its number in the log.
  int doubtful_blocks = 0;                  // Since it last stood out.

  MidSide<double> gains{};
  MidSide<double> error{};  // Standard deviations.
  // The energy that only it explains, over the energy that nothing does.
  double clarity = 0;

  std::shared_ptr<const Signal> ramp;  // The older versions move a voice over the whole block.
};

class BlockFit {
 public:
  // A voice is taken to be there from this clarity on.
  static constexpr double least_clarity = 0.3;

  // The dictionary and the block must outlive it.
  BlockFit(const Dictionary& dictionary, const MidSide<Signal>& block,
           std::vector<FittedVoice> voices);

  // Looks first among the effects that may have begun in the last so many blocks. If much is still
  // unexplained, it looks among all their blocks and these of the music.
  void complete(int recent_blocks, std::span<const int> music_blocks);

  [[nodiscard]] const Dictionary& dictionary() const { return *dictionary_; }
  [[nodiscard]] const std::vector<FittedVoice>& voices() const { return voices_; }
  [[nodiscard]] double unexplained_share() const;
  // For comparing fits of one block. Half as much unexplained in one channel halves it.
  [[nodiscard]] double misfit() const { return noise_[0] * noise_[1]; }
  // If the other sound could as well have made this voice, the gain of the voice for each unit of
  // the other's. Otherwise it is 0.
  [[nodiscard]] double likeness(const FittedVoice& voice, const Atom& other) const;

 private:
  struct Candidate {
    Dictionary::Entry atom;
    double score = 0;  // The shares of the two channels' residuals that it explains, added up.
  };

  void fit();
  [[nodiscard]] Candidate best_of(int blocks_each, std::span<const int> music_blocks) const;
  [[nodiscard]] double exact_score(const Atom& atom) const;
  [[nodiscard]] bool is_absent(int voice) const;

  const Dictionary* dictionary_;
  const MidSide<Signal>* block_;
  double energy_;
  std::vector<FittedVoice> voices_;
  MidSide<LeastSquares> channels_;
  MidSide<double> noise_{};
};

}  // namespace icebreaker

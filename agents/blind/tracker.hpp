// Works out the state of a fight from its sound, our own keys and our control flag.
//
// A Decoder finds which sounds began when, and where. A BeamSearch keeps the accounts of the fight
// that would have made them. Some sounds are recognised only frames after their action began, so
// the search goes back and plays those frames again.
#pragma once

#include "agents/blind/decoding/decoder.hpp"
#include "agents/blind/listening_agent.hpp"
#include "agents/blind/tracking/beam.hpp"
#include "agents/prediction/key_log.hpp"

namespace icebreaker {

// For one game.
class Tracker {
 public:
  // The matchup's rules are a first guess. Blank sprites are guessed too.
  Tracker(const Matchup& matchup, Side side, const std::shared_ptr<const Sounds>& design);

  // Call these in turn on every frame.
  void observe(const BlindFrame& frame);
  void record_answer(Key answer) { keys_.record_answer(answer); }

  // The likeliest state after the latest frame that has been heard.
  [[nodiscard]] const State& belief() const { return best().state; }
  // That, as the server would show it with so short a delay. It is empty in the break.
  void show(FrameData& frame) const;
  [[nodiscard]] std::optional<HearingTrouble> trouble() const { return trouble_; }

 private:
  [[nodiscard]] const Hypothesis& best() const { return before(played_).best(); }
  Beam& before(int frame) { return beams_[frame % beams_.size()]; }
  [[nodiscard]] const Beam& before(int frame) const { return beams_[frame % beams_.size()]; }

  void begin_round(SoundMaker maker);
  void go_over_the_first_frames(int next_frame, SoundMaker maker);
  void advance_to(int next_frame, const BlindFrame& frame);
  void skip_to(int frame);
  void go_back_for_news();
  [[nodiscard]] int silent_frames(Side side, Action action) const;
  void gather_evidence(int frame);
  void look_for_trouble();

  BeamSearch::Matchups matchups_;
  Side side_;
  Decoder decoder_;
  BeamSearch search_{matchups_};
  std::optional<HearingTrouble> trouble_;
  int round_ = 0;

  // Of the round.
  SoundMaker maker_ = SoundMaker::generator;
  bool has_shown_a_number_ = false;
  // The frames before that, each with the answer that was given before it.
  std::vector<std::pair<BlindFrame, Key>> unnumbered_;
  KeyLog keys_;
  std::array<std::optional<Evidence::Facings>, KeyLog::size> facings_;
  std::array<Beam, SoundLog::length> beams_;
  int earliest_ = 0;  // The first frame that can be played again.
  int played_ = 0;
  Evidence evidence_;
};

}  // namespace icebreaker

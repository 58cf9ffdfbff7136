#pragma once

#include "agents/blind/blind_frame.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/game/sound/soundtrack.hpp"

namespace icebreaker {

// What one listener is given in a game: the sound of its generator, or else that of the venue's
// design. The matchup must outlive it.
class Hearing {
 public:
  // Throws InputError if the design is damaged.
  Hearing(const Matchup& matchup, const Venue& venue, SoundMaker maker = SoundMaker::generator)
      : soundtrack_(find_design(matchup, venue), matchup, maker) {}

  void begin_round() {
    soundtrack_.begin_round();
    is_generated_ = false;
    started_on_ = 0;
  }
  void begin_at(const State& start) {
    soundtrack_.begin_at(start);
    started_on_ = start.frame;
  }
  // For every frame, missed or not.
  void see(const Announcement& announcement) {
    if (announcement.present == nullptr || announcement.present->frame == started_on_) return;
    soundtrack_.see(*announcement.present);
    is_generated_ = announcement.generated != nullptr;
    if (is_generated_) block_ = *announcement.generated;
  }

  // With the last frame.
  const SoundBlock& heard() {
    if (!is_generated_) soundtrack_.mix(block_);
    return block_;
  }
  // Sees the frame, and gives all that a blind player gets of it.
  void write_blind_frame(const Announcement& announcement, Side side, BlindFrame& frame) {
    see(announcement);
    frame = {BlindFrame::left_of(announcement.shown), announcement.in_control(side), maker(),
             heard()};
  }
  [[nodiscard]] const std::shared_ptr<const SoundDesign>& design() const {
    return soundtrack_.design();
  }
  // What will come with the next frame of this round, if that is known already.
  [[nodiscard]] std::optional<SoundBlock> coming() const {
    if (is_generated_ || maker() != SoundMaker::generator) return std::nullopt;
    SoundBlock block;
    soundtrack_.mix_latest(block);
    return block;
  }
  [[nodiscard]] SoundMaker maker() const { return soundtrack_.maker(); }

 private:
  Soundtrack soundtrack_;
  SoundBlock block_{};
  bool is_generated_ = false;
  int started_on_ = 0;
};

}  // namespace icebreaker

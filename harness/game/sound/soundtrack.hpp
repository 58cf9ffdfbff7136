// What the players of one game hear.
#pragma once

#include "harness/game/sound/design.hpp"
#include "harness/game/sound/mixer.hpp"
#include "simulator/sound/sound_rules.hpp"

namespace icebreaker {

// The matchup must outlive it.
class Soundtrack {
 public:
  Soundtrack(std::shared_ptr<const SoundDesign> design, const Matchup& matchup,
             SoundMaker maker = SoundMaker::generator);
  Soundtrack(const Soundtrack&) = delete;
  Soundtrack& operator=(const Soundtrack&) = delete;
  ~Soundtrack() = default;

  void begin_round() { begin_at(opening_state(matchup_)); }
  // In place of that, for a round that begins in mid-fight.
  void begin_at(const State& start);
  // Takes the state after each frame.
  void see(const State& present);

  // What a player is given with the last frame. That is silence on a round's first.
  void mix(SoundBlock& block) const;
  // The sound of the last frame itself, for a person.
  void mix_latest(SoundBlock& block) const;

  [[nodiscard]] const std::shared_ptr<const SoundDesign>& design() const { return design_; }
  [[nodiscard]] SoundMaker maker() const { return maker_; }

 private:
  [[nodiscard]] OpenAl version() const {
    return maker_ == SoundMaker::generator ? OpenAl::v1_23_1 : OpenAl::v1_17_2;
  }

  std::shared_ptr<const SoundDesign> design_;
  const Matchup& matchup_;
  SoundMaker maker_;
  SoundLengths lengths_;
  Mixer mixer_;
  SoundRules rules_;
  State state_;
  std::vector<Contact> contacts_;
  std::vector<FighterEvent> events_;
  std::array<BlockPlan, 2> plans_;  // Of the last two frames.
  int latest_ = 0;
};

}  // namespace icebreaker

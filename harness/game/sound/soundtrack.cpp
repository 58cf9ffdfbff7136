#include "harness/game/sound/soundtrack.hpp"

namespace icebreaker {

Soundtrack::Soundtrack(std::shared_ptr<const SoundDesign> design, const Matchup& matchup,
                       SoundMaker maker)
    : design_(std::move(design)), matchup_(matchup), maker_(maker), mixer_(*design_, version()) {}

// Quirk: the last round's voices fade out in this one's first block.
void Soundtrack::begin_at(const State& start) {
  mixer_.stop_all();
  for (BlockPlan& plan : plans_) plan.parts.clear();
  rules_ =
      (maker_ == SoundMaker::generator ? generator_rules : engine_rules)(matchup_, start, mixer_);
}

void Soundtrack::see(const State& present) {
  rules_->apply(present);
  // Quirk: 5.2 renders nothing on a round's first frame.
  if (maker_ == SoundMaker::engine && present.frame == 1) return;
  latest_ = 1 - latest_;
  mixer_.advance(plans_[latest_]);
}

void Soundtrack::mix(SoundBlock& block) const {
  plans_[maker_ == SoundMaker::generator ? 1 - latest_ : latest_].mix(version(), block);
}

void Soundtrack::mix_latest(SoundBlock& block) const { plans_[latest_].mix(version(), block); }

}  // namespace icebreaker

#include "harness/game/sound/soundtrack.hpp"

namespace icebreaker {

Soundtrack::Soundtrack(std::shared_ptr<const SoundDesign> design, const Matchup& matchup,
                       SoundMaker maker)
    : design_(std::move(design)),
      matchup_(matchup),
      maker_(maker),
      lengths_(design_->lengths(version())),
      mixer_(*design_, version()),
      rules_(maker, matchup, opening_state(matchup), lengths_) {}

// Quirk: the last round's voices fade out in this one's first block.
void Soundtrack::begin_at(const State& start) {
  for (BlockPlan& plan : plans_) plan.parts.clear();
  rules_ = SoundRules(maker_, matchup_, start, lengths_);
  copy_state(start, state_);
}

void Soundtrack::see(const State& present) {
  const PerSide<Fighter> before = state_.fighters;
  if (maker_ == SoundMaker::engine) {
    // A state does not say what has happened within its frame, so that is played again.
    step(state_, matchup_, last_keys(present), contacts_, events_);
  } else {
    state_.fighters = present.fighters;
  }
  if (!rules_.apply({before, present, contacts_, events_})) return;
  latest_ = 1 - latest_;
  mixer_.advance(rules_.voices(), plans_[latest_]);
}

void Soundtrack::mix(SoundBlock& block) const {
  plans_[maker_ == SoundMaker::generator ? 1 - latest_ : latest_].mix(version(), block);
}

void Soundtrack::mix_latest(SoundBlock& block) const { plans_[latest_].mix(version(), block); }

}  // namespace icebreaker

#include "harness/game/referee/round.hpp"

#include "harness/base/support/interrupt.hpp"
#include "harness/game/referee/opening.hpp"
#include "simulator/step.hpp"

namespace icebreaker {

Round::Round(const Matchup& matchup, PerSide<Seat*> seats, const Setup& setup)
    : matchup_(matchup),
      seats_(seats),
      setup_(setup),
      opening_(setup.forced_keys.begin(), setup.forced_keys.end()),
      state_(opening_state(matchup)) {
  if (setup.opening_seed) opening_ = random_opening(derive_seed(*setup.opening_seed, setup.number));
  if (setup.result != nullptr && matchup.rules == RuleSet::v7_1)
    style_ = std::make_unique<StyleTracker>(matchup);
  if (setup.generator != nullptr) setup.generator->begin_round(setup.number);
  if (setup.onlooker != nullptr) setup.onlooker->begin_round(setup.number);
  for (const Side side : both_sides) seats_[side]->begin_round();
  for (int frame = 0; frame < break_frames; ++frame) {
    if (frame > 0) take_answers();
    announce({DelayLine::nothing()});
  }
  if (setup.start != nullptr) begin_at(*setup.start);
}

void Round::begin_at(const State& start) {
  take_answers();
  state_ = start;
  first_frame_ = start.frame;
  delay_.begin_at(start);
  for (const Side side : both_sides) seats_[side]->begin_at(start);
  announce({delay_.push(state_, matchup_, setup_.number), &state_});
}

void Round::play(PerSide<Key> keys) {
  if (const int played = state_.frame - first_frame_; played < std::ssize(opening_))
    keys = opening_[played];
  if (setup_.onlooker == nullptr) {
    icebreaker::step(state_, matchup_, keys);
  } else {
    icebreaker::step(state_, matchup_, keys, contacts_);
  }
  require_all_projectiles(state_, matchup_);
  if (setup_.result != nullptr) setup_.result->digest = with_keys(setup_.result->digest, keys);
  if (setup_.replay != nullptr) setup_.replay->frames.emplace_back() = record_of(state_);
  if (style_) style_->observe(state_);
  const SoundBlock* generated = nullptr;
  if (setup_.generator != nullptr) {
    setup_.generator->see(state_, contacts_);
    generated = setup_.generator->heard();
  }
  if (setup_.onlooker != nullptr) setup_.onlooker->see(state_, contacts_);
  // Before the seats hear of it, so that a fault of theirs cannot undo a finished round.
  if (over() && setup_.result != nullptr) write_down_result();
  announce({delay_.push(state_, matchup_, setup_.number), &state_, generated});
  if (over()) finish();
}

void Round::announce(const Announcement& announcement) {
  throw_if_interrupted();
  for (const Side side : both_sides) seats_[side]->announce(announcement);
}

PerSide<Key> Round::take_answers() {
  PerSide<Key> keys{};
  for (const Side side : both_sides) {
    const Answer answer = seats_[side]->answer();
    keys[side] = answer.key & key::all;
    const bool in_break = state_.frame == 0;
    if (setup_.result != nullptr && !in_break) write_down(side, answer);
  }
  return keys;
}

void Round::write_down(Side side, const Answer& answer) const {
  Effort& effort = setup_.result->effort[side];
  if ((answer.key & key::all) != key::none) effort.pressed_a_key = true;
  if (answer.thought) effort.thinking.add(*answer.thought);
  if (answer.thought >= limit::frame_time) ++effort.late_answers;
  if (answer.missed) ++effort.missed_frames;
  if (setup_.replay == nullptr || over()) return;
  if (std::string text = seats_[side]->explain(); !text.empty()) {
    setup_.result->notes.push_back(
        {static_cast<int>(setup_.replay->frames.size()), side, std::move(text)});
  }
  if (const State* believed = seats_[side]->belief();
      believed != nullptr && believed->frame > first_frame_ && believed->frame <= state_.frame) {
    Belief belief{
        static_cast<int>(setup_.replay->frames.size()) - 1 - (state_.frame - believed->frame),
        side};
    for (const Side fighter : both_sides) {
      belief.bodies[fighter] = believed->fighters[fighter].body(matchup_.characters[fighter]);
      belief.actions[fighter] = believed->fighters[fighter].action;
      belief.hp[fighter] = believed->fighters[fighter].hp;
    }
    setup_.result->beliefs.push_back(belief);
  }
}

void Round::write_down_result() const {
  setup_.result->rounds.push_back(result_of(state_, matchup_));
  if (style_) setup_.result->styles.push_back(style_->scores(setup_.number));
}

// The server asks once more after the last frame, and plays nothing of it.
void Round::finish() {
  take_answers();
  const RoundResult result = result_of(state_, matchup_);
  if (setup_.generator != nullptr) setup_.generator->end_round(result);
  if (setup_.onlooker != nullptr) setup_.onlooker->end_round(result);
  for (const Side side : both_sides) seats_[side]->end_round(result);
}

}  // namespace icebreaker

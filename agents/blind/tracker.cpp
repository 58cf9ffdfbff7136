#include "agents/blind/tracker.hpp"

#include "agents/prediction/timeline.hpp"
#include "simulator/move_keys.hpp"

namespace icebreaker {
namespace {

// The search goes back no further than this.
constexpr int longest_replay = SoundLog::length - 4;
// Within so many blocks, any fight makes some sounds.
constexpr int blocks_before_silence_tells = 180;
constexpr int blocks_before_strangeness_tells = 900;
constexpr int fewest_clear_onsets = 3;

BeamSearch::Matchups under_each_rule_set(const Matchup& matchup) {
  BeamSearch::Matchups matchups;
  for (const RuleSet rules : all_rule_sets) {
    (matchups[static_cast<int>(rules)] = with_sprites_guessed(matchup)).rules = rules;
  }
  return matchups;
}

}  // namespace

Tracker::Tracker(const Matchup& matchup, Side side, const std::shared_ptr<const Sounds>& design)
    : matchups_(under_each_rule_set(matchup)), side_(side), decoder_(design) {
  if (design->empty()) trouble_ = HearingTrouble::no_design;
  const Matchup& first = matchups_[static_cast<int>(matchup.rules)];
  const State start = opening_state(first);
  before(0).add({{SoundRules(maker_, first, start, decoder_.lengths()), &first}, start});
}

// It keeps what it has learned of the rules and of the opponent.
void Tracker::begin_round(SoundMaker maker) {
  const Matchup* matchup = best().record.matchup;
  const State start = opening_state(*matchup);
  const Hypothesis first{{.sound = SoundRules(maker, *matchup, start, decoder_.lengths()),
                          .matchup = matchup,
                          .guarding = best().record.guarding,
                          .landings = best().record.landings},
                         start};
  maker_ = maker;
  decoder_.begin_round(maker);
  has_shown_a_number_ = false;
  unnumbered_.clear();
  keys_.next_frame = earliest_ = played_ = 0;
  facings_.fill({});
  before(0).clear();
  before(0).add(first);
}

void Tracker::observe(const BlindFrame& frame) {
  const auto& delayed = frame.delayed;
  const int numbered = delayed ? delayed->number + 1 + delayed->hidden : 0;
  if (delayed ? numbered < keys_.next_frame - hidden_frames
              : has_shown_a_number_ || keys_.next_frame > most_hidden_frames)
    begin_round(frame.maker);
  if (keys_.next_frame == 0) {
    // Frames 0 to 13 look like the break, but for the control that frame 0 gives.
    if (!delayed && !frame.in_control) return;
    ++round_;
    begin_round(frame.maker);
  }
  if (!delayed) {
    unnumbered_.emplace_back(frame, keys_[keys_.next_frame].key);
    return advance_to(keys_.next_frame + 1, frame);
  }
  if (!has_shown_a_number_ && numbered > keys_.next_frame &&
      (numbered > keys_.next_frame + 1 || frame.maker != maker_))
    go_over_the_first_frames(numbered, frame.maker);
  has_shown_a_number_ = true;
  if (numbered > keys_.next_frame) advance_to(numbered, frame);
}

// Only now is it known who makes the sound, and how many of them were missed. That nearly always
// happens just after the first, while a bot and a generator are starting up.
void Tracker::go_over_the_first_frames(int next_frame, SoundMaker maker) {
  const auto seen = std::exchange(unnumbered_, {});
  const Key last_answer = keys_[keys_.next_frame].key;
  begin_round(maker);
  for (int i = 0; i < std::ssize(seen); ++i) {
    keys_.record_answer(seen[i].second);
    advance_to(i == 0 ? 1 : next_frame - static_cast<int>(seen.size()) + i, seen[i].first);
  }
  keys_.record_answer(last_answer);
}

void Tracker::advance_to(int next_frame, const BlindFrame& frame) {
  const auto& delayed = frame.delayed;
  for (int missed = std::max(keys_.next_frame, next_frame - KeyLog::size); missed < next_frame;
       ++missed)
    facings_[missed % KeyLog::size].reset();
  keys_.advance_to(next_frame, frame.in_control);
  if (delayed) facings_[(next_frame - 1) % KeyLog::size] = {delayed->hidden, delayed->facing_right};

  const int heard = next_frame - (maker_ == SoundMaker::generator ? 2 : 1);
  decoder_.hear(frame.sound, heard);
  look_for_trouble();
  if (heard - played_ > longest_replay) skip_to(heard - longest_replay / 2);
  earliest_ = std::max(earliest_, heard - longest_replay);
  go_back_for_news();
  for (; played_ <= heard; ++played_) {
    gather_evidence(played_);
    search_.advance(before(played_), evidence_, before(played_ + 1));
  }
}

// After a long gap, the fighters are taken to have stood still through most of it.
void Tracker::skip_to(int frame) {
  Hypothesis kept = best();
  earliest_ = played_ = kept.state.frame = frame;
  before(frame).clear();
  before(frame).add(kept);
}

void Tracker::go_back_for_news() {
  std::vector<Onset>& news = decoder_.log().news;
  for (const Onset& onset : news) {
    int first = onset.frames.first - Evidence::leeway;
    for (const Action action : all_actions) {
      if (onset.voice.may_be(cue_of(action)))
        first = std::min(
            first, onset.frames.first - Evidence::leeway - silent_frames(other(side_), action));
    }
    played_ = std::clamp(first, std::min(earliest_, played_), played_);
  }
  news.clear();
}

// The generator sounds a fireball only once its projectile is out.
int Tracker::silent_frames(Side side, Action action) const {
  if (maker_ != SoundMaker::generator || !is_fireball(action)) return 0;
  return std::max(matchups_.front().characters[side][action].attack.start_up - 1, 0);
}

void Tracker::gather_evidence(int frame) {
  evidence_.frame = frame;
  evidence_.side = side_;
  evidence_.key = keys_[frame].key;
  evidence_.previous_key = keys_[std::max(frame - 1, 0)].key;
  evidence_.control = keys_[frame].control;
  evidence_.facings = facings_[frame % KeyLog::size];
  evidence_.log = &decoder_.log();
  evidence_.onsets.clear();
  evidence_.hints = {};
  for (const Onset& onset : decoder_.log().onsets) {
    const auto may_begin_on = [&](int when, int leeway) {
      return when >= onset.frames.first - leeway && when <= onset.frames.last + leeway;
    };
    if (may_begin_on(frame, Evidence::leeway)) evidence_.onsets.push_back(&onset);
    if (onset.frames.last < frame - Evidence::leeway) continue;
    for (const Action action : all_actions) {
      if (!onset.voice.may_be(cue_of(action)) ||
          !(can_be_asked_for(action, false) || can_be_asked_for(action, true)))
        continue;
      // The opponent's action is taken to begin when it sounds. Ours is tried only as a repair.
      if (may_begin_on(frame + silent_frames(other(side_), action), 0))
        evidence_.hints[other(side_)].set(index_of(action));
      if (silent_frames(side_, action) == 0 && may_begin_on(frame, 0))
        evidence_.hints[side_].set(index_of(action));
    }
  }
}

void Tracker::look_for_trouble() {
  const Decoder::Tally& tally = decoder_.tally();
  if (trouble_) return;
  if (tally.sounding_blocks == 0 && tally.blocks >= blocks_before_silence_tells)
    trouble_ = HearingTrouble::silence;
  if (tally.sounding_blocks >= blocks_before_strangeness_tells &&
      tally.clear_onsets < fewest_clear_onsets)
    trouble_ = HearingTrouble::other_design;
}

void Tracker::show(FrameData& frame) const {
  frame.empty = keys_.next_frame == 0;
  frame.hidden = frame.empty ? 0 : keys_.next_frame - played_;
  if (frame.empty) return;
  const Matchup& matchup = *best().record.matchup;
  frame.round = round_;
  frame.round_frames =
      std::max(matchup.round_frames, (played_ / matchup.round_frames + 1) * matchup.round_frames);
  frame.rules = matchup.rules;
  copy_state(belief(), frame.state);
  for (const Side side : both_sides) {
    frame.sprites[side] = matchup.characters[side].sprite;
    frame.state.fighters[side].keys = {};
  }
}

}  // namespace icebreaker

#include "agents/plans/mcts_predictor.hpp"

#include "agents/action_list.hpp"
#include "agents/prediction/reach.hpp"

namespace icebreaker {
namespace {

// One run of its search is noisy, and its keys take a few frames, so a frame borrows the readings
// of this many before it.
constexpr int borrowed_frames = 6;

}  // namespace

MctsPredictor::MctsPredictor(const Timeline& timeline, double share)
    : timeline_(timeline), cards_(static_cast<int>(share * Habits::deck_size)) {}

void MctsPredictor::observe(const Deadline& deadline, Random& random) {
  const int frame = timeline_.next_frame();
  const Side foe = other(timeline_.side());
  const State& shown = timeline_.known();
  Prediction& prediction = predictions_[frame % kept];
  prediction = {};
  const bool may_matter =
      frames_until_free(shown.fighters[foe], timeline_.matchup().characters[foe]) <=
      hidden_frames + borrowed_frames;
  if (cards_ > 0 && shown.frame > 0 && may_matter)
    prediction = {frame, rule_.choose(shown, timeline_.matchup(), foe, deadline, random)};
}

const Habits& MctsPredictor::habits_on(int frame, const Habits& usual) {
  ActionList read;
  for (int earlier = std::max(0, frame - borrowed_frames); earlier < frame; ++earlier) {
    if (predictions_[earlier % kept].frame == earlier)
      read.push_back(predictions_[earlier % kept].action);
  }
  if (read.empty()) return usual;  // NOLINT(bugprone-return-const-ref-from-parameter): a hot path.
  habits_ = usual;
  for (int card = 0; card < cards_; ++card) {
    // Decks are sorted, so the cards that give way are spread through them.
    const int place = card * Habits::deck_size / cards_;
    for (auto& deck : habits_.decks) deck[place] = read[card % read.size()];
  }
  return habits_;
}

}  // namespace icebreaker

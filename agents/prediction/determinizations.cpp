#include "agents/prediction/determinizations.hpp"

#include <algorithm>

namespace icebreaker {
namespace {

// After a surprise few samples agree, so up to this many are drawn for each that is wanted.
constexpr int most_draws_per_guess = 3;
// Being wrong about the present counts as being wrong about this many earlier frames.
constexpr int weight_of_present = 8;

}  // namespace

Determinizations::Determinizations(const BatchRules& rules, int batch_count)
    : drawn_(static_cast<std::size_t>(batch_count) * most_draws_per_guess, Batch(rules)),
      batches_(batch_count, Batch(rules)),
      examples_(Batch::size) {
  samples_.reserve(drawn_.size() * Batch::size);
}

void Determinizations::draw(const Timeline& timeline, const HabitsOn& opponent_habits,
                            Random& random) {
  const auto enough = static_cast<std::ptrdiff_t>(batches_.size() * Batch::size * 3 / 4);
  samples_.clear();
  for (int batch = 0; batch < std::ssize(drawn_); ++batch) {
    draw_batch(batch, timeline, opponent_habits, random);
    if (batch + 1 >= std::ssize(batches_) &&
        std::ranges::count(samples_, 0, &Sample::disagreement) >= enough)
      break;
  }
  keep_most_agreeing();
  deal_samples(other(timeline.side()), random);
}

void Determinizations::draw_batch(int batch, const Timeline& timeline,
                                  const HabitsOn& opponent_habits, Random& random) {
  const Side side = timeline.side();
  Batch& games = drawn_[batch];
  games.fill(timeline.known(), random.next());
  PerSide<Strategy> strategies{};
  Batch::Values disagreement{};
  for (int frame = timeline.known().frame; frame < timeline.next_frame(); ++frame) {
    strategies[side].forced_key = timeline.own_key(frame);
    strategies[other(side)].habits = &opponent_habits(frame);
    games.play(strategies, 1);
    const std::optional<bool> control = timeline.control_after(frame);
    if (!control) continue;
    const int weight = frame + 1 == timeline.next_frame() ? weight_of_present : 1;
    const Batch::Values waits = games.frames_without_control(side);
    for (int game = 0; game < Batch::size; ++game)
      disagreement[game] += (waits[game] == 0) == *control ? 0 : weight;
  }
  // The server called us, so the round is not over.
  const Batch::Values frames = games.frames();
  for (int game = 0; game < Batch::size; ++game) {
    samples_.push_back(
        {batch, game,
         disagreement[game] + (frames[game] < timeline.next_frame() ? weight_of_present : 0)});
  }
}

void Determinizations::keep_most_agreeing() {
  const int least = std::ranges::min(samples_, {}, &Sample::disagreement).disagreement;
  std::erase_if(samples_, [&](const Sample& sample) { return sample.disagreement > least; });
}

// A sample that is dealt twice gets new dice, so that its futures differ.
void Determinizations::deal_samples(Side opponent, Random& random) {
  std::size_t dealt = 0;
  for (Batch& batch : batches_) {
    batch = drawn_.front();
    for (int game = 0; game < Batch::size; ++game, ++dealt) {
      const Sample& sample = samples_[dealt % samples_.size()];
      const Batch& source = drawn_[sample.batch];
      PerSide<Pilot> pilots = seeded_pilots(random.next());
      pilots[opponent].move = source.pilots(sample.game)[opponent].move;
      const State state = source.state(sample.game);
      batch.set(game, state, pilots);
      if (dealt < examples_.size()) examples_[dealt] = state;
    }
  }
}

}  // namespace icebreaker

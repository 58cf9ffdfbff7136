#include "agents/plans/plan_evaluation.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>

namespace icebreaker {
namespace {

// A rollout is scored in this many parts, so that damage counts for more the sooner it comes.
constexpr int stages = 4;
// Closer than this, in pixels between centres, is no better.
constexpr int fighting_distance = 110;

// Sums in integers, so that every instruction set gets the same result.
template <class Term>
double mean(Term term) {
  std::int64_t sum = 0;
  for (int game = 0; game < Batch::size; ++game) sum += term(game);
  return static_cast<double>(sum) / Batch::size;
}

}  // namespace

PlanWeights read_plan_weights(Parameters& parameters, const std::string& prefix,
                              const PlanWeights& defaults) {
  const auto weight = [&](const char* name, double fallback, Range range, const char* help) {
    return parameters.weight(prefix + name, fallback, range, help);
  };
  return {
      weight("own_hp_weight", defaults.own_hp_weight, {0, 3},
             "the weight of its own HP against the opponent's"),
      weight("discount", defaults.discount, {0.4, 1},
             "the discount factor for each quarter of a rollout"),
      weight("energy", defaults.energy, {0, 1.5}, "HP that a point of our energy is worth"),
      weight("their_energy", defaults.their_energy, {0, 1.5},
             "HP that a point of their energy costs"),
      weight("closeness", defaults.closeness, {0, 15}, "HP that being 100 pixels closer is worth"),
      weight("tempo", defaults.tempo, {0, 1}, "HP that recovering a frame sooner is worth"),
      weight("cornering", defaults.cornering, {0, 8},
             "HP that having them 100 pixels nearer a wall is worth"),
      weight("win_bonus", defaults.win_bonus, {0, 300}, "HP that winning the round is worth"),
  };
}

PlanEvaluation::PlanEvaluation(const Matchup& matchup, Side side, const PlanWeights& weights,
                               int rollout_frames)
    : matchup_(matchup), weights_(weights), side_(side), rollout_frames_(rollout_frames) {}

double PlanEvaluation::roll_out(Batch& batch, const PerSide<Strategy>& strategies) const {
  double worth = 0;
  double discount = 1;
  double before = weighted_lead(batch);
  for (int stage = 0; stage < stages; ++stage) {
    batch.play(strategies,
               rollout_frames_ * (stage + 1) / stages - rollout_frames_ * stage / stages);
    const double after = weighted_lead(batch);
    worth += discount * (after - before);
    before = after;
    if (stage + 1 < stages) discount *= weights_.discount;
  }
  return worth + discount * leaf_value(batch);
}

// What has been won so far: HP, energy, and perhaps the round.
double PlanEvaluation::weighted_lead(const Batch& batch) const {
  const int lowest_hp = matchup_.knockouts ? 0 : std::numeric_limits<int>::min();
  const Batch::Values ours = batch.hp(side_);
  const Batch::Values theirs = batch.hp(other(side_));
  const Batch::Values our_energy = batch.energy(side_);
  const Batch::Values their_energy = batch.energy(other(side_));
  const Batch::Values frames = batch.frames();
  const auto outcome = [&](int game) {
    const bool over =
        std::min(ours[game], theirs[game]) <= lowest_hp || frames[game] >= matchup_.round_frames;
    return over ? std::clamp(std::max(ours[game], lowest_hp) - std::max(theirs[game], lowest_hp),
                             -1, 1)
                : 0;
  };
  // Energy is of no use once the round is won.
  const auto usable_energy = [&](int game) {
    return theirs[game] <= lowest_hp ? max_energy : our_energy[game];
  };
  return weights_.own_hp_weight * mean([&](int game) { return std::max(ours[game], lowest_hp); }) -
         mean([&](int game) { return std::max(theirs[game], lowest_hp); }) +
         weights_.energy * mean(usable_energy) -
         weights_.their_energy * mean([&](int game) { return their_energy[game]; }) +
         weights_.win_bonus * mean(outcome);
}

// What the position at the horizon promises.
double PlanEvaluation::leaf_value(const Batch& batch) const {
  constexpr double per_100_pixels = 0.01;
  const Batch::Values ours = batch.centre_x(side_);
  const Batch::Values theirs = batch.centre_x(other(side_));
  const Batch::Values our_wait = batch.frames_without_control(side_);
  const Batch::Values their_wait = batch.frames_without_control(other(side_));
  const auto gap = [&](int game) {
    return std::max(std::abs(ours[game] - theirs[game]), fighting_distance);
  };
  const auto room_behind_them = [&](int game) {
    return ours[game] < theirs[game] ? stage_width - theirs[game] : theirs[game];
  };
  return weights_.tempo * mean([&](int game) { return their_wait[game] - our_wait[game]; }) -
         per_100_pixels *
             (weights_.closeness * mean(gap) + weights_.cornering * mean(room_behind_them));
}

}  // namespace icebreaker

#include "agents/icebreaker/network/network_search.hpp"

#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

// After a surprise few determinizations agree with our control flag. This many are drawn for each
// wanted, in this share of the time.
constexpr int most_draws_per_kept = 3;
constexpr double drawing_share = 0.3;
// Added to every move's chance, so that the search can overrule a network that is sure and wrong.
constexpr double least_proposed_chance = 1e-4;

double gumbel(Random& random) {
  constexpr double tiny = 1e-12;
  return -natural_log(tiny - natural_log(std::max(random.fraction(), tiny)));
}

}  // namespace

NetworkSearch::Settings::Settings(Parameters& p)
    : simulations(p.count("simulations", 128, {0, 1 << 16},
                          "rollouts a choice, unless the deadline comes first")),
      candidates(p.count("candidates", 16, {1, action_count}, "moves that the network proposes")),
      prior_weight(p.weight("prior_weight", 0, {0, 12},
                            "HP that being e times likelier to the network is worth")),
      mismatch_prior_weight(
          p.weight("mismatch_prior_weight", 3.5, {0, 12},
                   "more of that, against an opponent that the network does not match")),
      gumbel_scale(p.weight("gumbel_scale", 0.5, {0, 1.5},
                            "noise on the network's preferences; 1 is as in training")),
      value_shrinkage(p.weight("value_shrinkage", 1, {0, 20},
                               "rollouts that it takes for a move's mean to count by half")),
      rollout_model(p) {}

NetworkSearch::NetworkSearch(const Timeline& timeline, const Policy& policy,
                             HabitModel& their_habits, const Settings& settings, Random random)
    : timeline_(timeline),
      settings_(settings),
      random_(random),
      runner_(timeline),
      rollout_model_(timeline, policy, their_habits, settings.rollout_model) {}

Key NetworkSearch::decide(const Deadline& deadline) {
  rollout_model_.observe(random_);
  runner_.observe();
  if (runner_.wants_move()) runner_.start(choose(deadline));
  return runner_.key();
}

Action NetworkSearch::choose(const Deadline& deadline) {
  propose();
  const Halving halving(settings_.simulations, static_cast<int>(candidates_.size()));
  if (halving.phases == 0) return candidates_.front().action;
  // Each phase before the last needs half as many determinizations.
  const int determinizations = 2 * halving.rollouts_per_phase / halving.field(halving.phases - 1);
  if (draw_determinizations(determinizations, deadline)) race(halving, deadline);
  return candidates_.front().action;
}

void NetworkSearch::propose() {
  const ActionMask mask = mask_of(runner_.options());
  const Policy::Chances& chances = rollout_model_.evaluate(runner_.forecast()).chances;
  candidates_.clear();
  for (int i = 0; i < action_count; ++i) {
    if (mask[i] != 0)
      candidates_.push_back({gym_actions[i], natural_log(chances[i] + least_proposed_chance) +
                                                 settings_.gumbel_scale * gumbel(random_)});
  }
  std::ranges::stable_sort(candidates_, std::greater(), &Candidate::prior);
  if (std::ssize(candidates_) > settings_.candidates)
    candidates_.erase(candidates_.begin() + settings_.candidates, candidates_.end());
}

// False if none explains what our control flag did. The network knows of the surprise, and then
// judges better alone.
bool NetworkSearch::draw_determinizations(std::size_t wanted, const Deadline& deadline) {
  seeds_.clear();
  for (std::size_t draws = 0; draws < most_draws_per_kept * wanted && seeds_.size() < wanted &&
                              !deadline.passed(drawing_share);
       ++draws) {
    const std::uint64_t seed = random_.next();
    if (rollout_model_.determinize(seed) == 0) seeds_.push_back(seed);
  }
  return !seeds_.empty();
}

void NetworkSearch::race(const Halving& halving, const Deadline& deadline) {
  const Fighter& self = runner_.forecast().state.fighters[timeline_.side()];
  const Character& character = timeline_.matchup().characters[timeline_.side()];
  std::size_t played = 0;
  for (int phase = 0; phase < halving.phases; ++phase) {
    candidates_.erase(candidates_.begin() + halving.field(phase), candidates_.end());
    const std::size_t end = std::min(seeds_.size(), played + halving.rollouts_each(phase));
    for (; played < end && !deadline.passed(); ++played) {
      rollout_model_.determinize(seeds_[played]);
      for (Candidate& candidate : candidates_)
        candidate.total += rollout_model_.try_move({candidate.action, self, character});
    }
    if (played > 0) rank(played);
  }
}

void NetworkSearch::rank(std::size_t played) {
  // The best reply to a wrong model is easy to punish, and self-play's choice is not.
  const double prior_weight = settings_.prior_weight +
                              settings_.mismatch_prior_weight * (1 - rollout_model_.policy_match());
  std::ranges::stable_sort(candidates_, std::greater(), [&](const Candidate& candidate) {
    return prior_weight * candidate.prior +
           candidate.total / (static_cast<double>(played) + settings_.value_shrinkage);
  });
}

}  // namespace icebreaker

#include "agents/icebreaker/lookahead.hpp"

#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

// After a surprise few worlds agree with our control flag. This many are drawn for each wanted,
// in this share of the time.
constexpr int most_draws_per_world = 3;
constexpr double drawing_share = 0.3;
// Added to every move's chance, so that the search can overrule a network that is sure and wrong.
constexpr double least_proposed_chance = 1e-4;

double gumbel(Random& random) {
  constexpr double tiny = 1e-12;
  return -natural_log(tiny - natural_log(std::max(random.fraction(), tiny)));
}

}  // namespace

Lookahead::Settings::Settings(Parameters& p)
    : trials(p.count("trials", 128, {0, 1 << 16},
                     "rollouts a choice, unless the deadline comes first")),
      candidates(p.count("candidates", 16, {1, action_count}, "moves that the network proposes")),
      trust(
          p.weight("trust", 0, {0, 12}, "HP that being e times likelier to the network is worth")),
      wariness(p.weight("wariness", 3.5, {0, 12}, "more of that, against an unfamiliar opponent")),
      mixing(p.weight("mixing", 0.5, {0, 1.5},
                      "noise on the network's preferences; 1 is as in training")),
      doubt(p.weight("doubt", 1, {0, 20}, "worlds that it takes for rollouts to count by half")),
      imagination(p) {}

Lookahead::Lookahead(const Timeline& timeline, const Policy& policy, HabitModel& their_habits,
                     const Settings& settings, Random random)
    : timeline_(timeline),
      settings_(settings),
      random_(random),
      runner_(timeline),
      imagination_(timeline, policy, their_habits, settings.imagination) {}

Key Lookahead::decide(const Deadline& deadline) {
  imagination_.observe(random_);
  runner_.observe();
  if (runner_.wants_move()) runner_.start(choose(deadline));
  return runner_.key();
}

Action Lookahead::choose(const Deadline& deadline) {
  propose();
  const Halving halving(settings_.trials, static_cast<int>(candidates_.size()));
  if (halving.heats == 0) return candidates_.front().action;
  // Each heat before the last needs half as many worlds.
  const int worlds = 2 * halving.rollouts_per_heat / halving.field(halving.heats - 1);
  if (draw_worlds(worlds, deadline)) race(halving, deadline);
  return candidates_.front().action;
}

void Lookahead::propose() {
  const ActionMask mask = mask_of(runner_.options());
  const Policy::Chances& chances = imagination_.opinion_of(runner_.forecast()).chances;
  candidates_.clear();
  for (int i = 0; i < action_count; ++i) {
    if (mask[i] != 0)
      candidates_.push_back({gym_actions[i], natural_log(chances[i] + least_proposed_chance) +
                                                 settings_.mixing * gumbel(random_)});
  }
  std::ranges::stable_sort(candidates_, std::greater(), &Candidate::prior);
  if (std::ssize(candidates_) > settings_.candidates)
    candidates_.erase(candidates_.begin() + settings_.candidates, candidates_.end());
}

// False if none explains what our control flag did. The network knows of the surprise, and then
// judges better alone.
bool Lookahead::draw_worlds(std::size_t wanted, const Deadline& deadline) {
  worlds_.clear();
  for (std::size_t draws = 0; draws < most_draws_per_world * wanted && worlds_.size() < wanted &&
                              !deadline.passed(drawing_share);
       ++draws) {
    const std::uint64_t seed = random_.next();
    if (imagination_.enter_world(seed) == 0) worlds_.push_back(seed);
  }
  return !worlds_.empty();
}

void Lookahead::race(const Halving& halving, const Deadline& deadline) {
  const Fighter& self = runner_.forecast().state.fighters[timeline_.side()];
  const Character& character = timeline_.matchup().characters[timeline_.side()];
  std::size_t played = 0;
  for (int heat = 0; heat < halving.heats; ++heat) {
    candidates_.erase(candidates_.begin() + halving.field(heat), candidates_.end());
    const std::size_t end = std::min(worlds_.size(), played + halving.rollouts_each(heat));
    for (; played < end && !deadline.passed(); ++played) {
      imagination_.enter_world(worlds_[played]);
      for (Candidate& candidate : candidates_)
        candidate.total += imagination_.try_move({candidate.action, self, character});
    }
    if (played > 0) rank(played);
  }
}

void Lookahead::rank(std::size_t worlds_played) {
  // The best reply to a wrong model is easy to punish, and self-play's choice is not.
  const double trust = settings_.trust + settings_.wariness * (1 - imagination_.familiarity());
  std::ranges::stable_sort(candidates_, std::greater(), [&](const Candidate& candidate) {
    return trust * candidate.prior +
           candidate.total / (static_cast<double>(worlds_played) + settings_.doubt);
  });
}

}  // namespace icebreaker

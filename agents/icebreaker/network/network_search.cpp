#include "agents/icebreaker/network/network_search.hpp"

#include <utility>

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
      ponders(p.choice("ponder", {"on", "off"},
                       "whether a search begins on the idle frame before its choice") == 0),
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
  const bool is_idle = !runner_.wants_move();
  if (!is_idle) runner_.start(choose(deadline));
  const Key answer = runner_.key();
  pondered_ = is_idle && settings_.ponders && settings_.simulations > 0 &&
              runner_.foresee_choice(answer, foreseen_);
  if (pondered_) ponder(answer, deadline);
  return answer;
}

Action NetworkSearch::choose(const Deadline& deadline) {
  if (!pondered_ || !came_as_foreseen()) begin_race(runner_.forecast());
  rollout_model_.set_choice(std::nullopt);
  race(runner_.forecast(), halving_.phases, deadline);
  return candidates_.front().action;
}

void NetworkSearch::ponder(Key answer, const Deadline& deadline) {
  begin_race(foreseen_);
  rollout_model_.set_choice(answer);
  race(foreseen_, halving_.phases / 2, deadline);
  pondered_ = played_ > 0;
}

bool NetworkSearch::came_as_foreseen() const {
  const Forecast& now = runner_.forecast();
  return same_but_for_keys(now.state, foreseen_.state) &&
         now.surprising_frames <= foreseen_.surprising_frames;
}

void NetworkSearch::begin_race(const Forecast& forecast) {
  const Side side = timeline_.side();
  const ActionMask mask =
      mask_of(options_for(forecast.state.fighters[side], timeline_.matchup().characters[side]));
  const Policy::Chances& chances = rollout_model_.evaluate(forecast).chances;
  candidates_.clear();
  for (int i = 0; i < action_count; ++i) {
    if (mask[i] != 0)
      candidates_.push_back({gym_actions[i], natural_log(chances[i] + least_proposed_chance) +
                                                 settings_.gumbel_scale * gumbel(random_)});
  }
  std::ranges::stable_sort(candidates_, std::greater(), &Candidate::prior);
  if (std::ssize(candidates_) > settings_.candidates)
    candidates_.erase(candidates_.begin() + settings_.candidates, candidates_.end());
  halving_ = Halving(settings_.simulations, static_cast<int>(candidates_.size()));
  phase_ = played_ = 0;
}

// Up to, but not including, this phase.
void NetworkSearch::race(const Forecast& forecast, int last_phase, const Deadline& deadline) {
  if (phase_ == last_phase) return;
  // Each phase before the last needs half as many determinizations.
  draw_determinizations(2 * halving_.rollouts_per_phase / halving_.field(last_phase - 1) - played_,
                        deadline);
  std::span<const std::uint64_t> unplayed = seeds_;
  // If none explains what our control flag did, the network knows of the surprise, and judges
  // better alone.
  for (; phase_ < last_phase && !seeds_.empty(); ++phase_) {
    candidates_.erase(candidates_.begin() + halving_.field(phase_), candidates_.end());
    const std::size_t at_once = std::max(1, rollout_model_.width() / halving_.field(phase_));
    std::size_t left = std::min<std::size_t>(unplayed.size(), halving_.rollouts_each(phase_));
    while (left > 0 && !deadline.passed()) {
      const std::size_t count = std::min(left, at_once);
      try_candidates(forecast, unplayed.first(count));
      unplayed = unplayed.subspan(count);
      left -= count;
    }
    if (played_ > 0) rank();
  }
}

// Keeps the seeds of those that agree with our control flag.
void NetworkSearch::draw_determinizations(std::size_t wanted, const Deadline& deadline) {
  seeds_.clear();
  std::vector<std::uint64_t> drawn;
  for (std::size_t draws_left = most_draws_per_kept * wanted;
       draws_left > 0 && seeds_.size() < wanted && !deadline.passed(drawing_share);
       draws_left -= drawn.size()) {
    drawn.resize(
        std::min({draws_left, wanted - seeds_.size(), std::size_t(rollout_model_.width())}));
    for (std::uint64_t& seed : drawn) seed = random_.next();
    for (const Rollout& determinization : rollout_model_.determinize(drawn)) {
      if (determinization.disagreement == 0) seeds_.push_back(determinization.seed);
    }
  }
}

void NetworkSearch::try_candidates(const Forecast& forecast, std::span<const std::uint64_t> seeds) {
  const Side side = timeline_.side();
  boost::container::static_vector<MoveEntry, action_count> moves;
  std::array<double, action_count> totals{};
  for (const Candidate& candidate : candidates_) {
    totals[moves.size()] = candidate.total;
    moves.emplace_back(candidate.action, forecast.state.fighters[side],
                       timeline_.matchup().characters[side]);
  }
  rollout_model_.try_moves(rollout_model_.determinize(seeds), {moves.data(), moves.size()}, totals);
  for (std::size_t i = 0; i < moves.size(); ++i) candidates_[i].total = totals[i];
  played_ += static_cast<int>(seeds.size());
  rollouts_ += std::ssize(seeds) * std::ssize(moves);
}

void NetworkSearch::rank() {
  // The best reply to a wrong model is easy to punish, and self-play's choice is not.
  const double prior_weight = settings_.prior_weight +
                              settings_.mismatch_prior_weight * (1 - rollout_model_.policy_match());
  std::ranges::stable_sort(candidates_, std::greater(), [&](const Candidate& candidate) {
    return prior_weight * candidate.prior + candidate.total / (played_ + settings_.value_shrinkage);
  });
}

}  // namespace icebreaker

#include "agents/icebreaker/network/network_search.hpp"

#include <numeric>
#include <utility>

#include "agents/portable_math.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// After a surprise few determinizations agree with our control flag. This many are drawn for each
// wanted, in this share of the time.
constexpr int most_draws_per_kept = 3;
constexpr double drawing_share = 0.3;
// Added to every move's chance, so that the search can overrule a network that is sure and wrong.
constexpr double least_proposed_chance = 1e-4;
// While probing, so that every move comes up about once a second.
constexpr double least_probed_chance = 0.1;
constexpr std::size_t advice_batch = 8;  // Determinizations.

double gumbel(Random& random) {
  constexpr double tiny = 1e-12;
  return -natural_log(tiny - natural_log(std::max(random.fraction(), tiny)));
}

}  // namespace

NetworkSearch::Settings::Settings(Parameters& p)
    : simulations(p.count("simulations", 96, {0, 1 << 16},
                          "rollouts for each decision, unless the deadline comes first")),
      candidates(p.count("candidates", 4, {1, action_count}, "moves that the network proposes")),
      prior_weight(
          p.weight("prior_weight", 2.5, {0, 12},
                   "the weight of the network's log probability in a move's score, in HP")),
      mismatch_prior_weight(
          p.weight("mismatch_prior_weight", 0, {0, 12},
                   "extra prior_weight against an opponent that the network predicts badly")),
      gumbel_scale(p.weight("gumbel_scale", 1, {0, 1.5},
                            "noise on the network's preferences; 1 is as in training")),
      value_shrinkage(p.weight("value_shrinkage", 1, {0, 20},
                               "the number of rollouts at which a move's mean gets half weight")),
      rollout_model(p) {}

NetworkSearch::NetworkSearch(const Timeline& timeline, const SearchNetworks& networks,
                             HabitModel& their_habits, const Settings& settings,
                             const Router::Settings& routes, Random random)
    : timeline_(timeline),
      settings_(settings),
      random_(random),
      runner_(timeline),
      rollout_model_(timeline, networks, their_habits, settings.rollout_model),
      router_(timeline, routes),
      lapses_(timeline, Random(~random.position())) {}

Key NetworkSearch::decide(const Deadline& deadline, const Handicap& handicap) {
  handicap_ = handicap;
  rollout_model_.observe(random_);
  lapses_.observe();
  if (sees_a_new_move_in_time()) runner_.stop_holding();
  runner_.observe();
  chooser_ = Chooser::none;
  if (runner_.wants_move()) {
    runner_.start(next_move(deadline));
    racing_ = false;
    return runner_.key();
  }
  const Key answer = runner_.key();
  const bool is_routing =
      handicap_.search_share > 0 && router_.ponder(answer, runner_.entry(), deadline);
  const bool ponders = !is_routing && simulations() > 0 && runner_.foresee_choice(answer, coming_);
  if (ponders) search(coming_, deadline);
  racing_ = ponders && played_ > 0;
  return answer;
}

Action NetworkSearch::next_move(const Deadline& deadline) {
  const Forecast& forecast = runner_.forecast();
  if (const std::optional<Action> held = lapses_.instead(forecast, handicap_)) {
    chooser_ = Chooser::lapse;
    return *held;
  }
  const std::optional<Action> routed =
      handicap_.search_share > 0 ? router_.choose(forecast, deadline) : std::nullopt;
  chooser_ = routed ? Chooser::router : Chooser::race;
  const Action move = routed ? *routed : choose(forecast, deadline);
  lapses_.note(move);
  return move;
}

int NetworkSearch::simulations() const {
  return static_cast<int>(settings_.simulations * handicap_.search_share);
}

// With the usual delay, the frames that are left of a held move make no difference.
bool NetworkSearch::sees_a_new_move_in_time() {
  const Fighter& foe = timeline_.known().fighters[other(timeline_.side())];
  return std::exchange(their_action_, foe.action) != foe.action && !foe.control &&
         settings_.rollout_model.own_delay < Habits::hold_frames;
}

Action NetworkSearch::choose(const Forecast& forecast, const Deadline& deadline) {
  coming_.keys.clear();
  copy_forecast(forecast, coming_.forecast);
  search(coming_, deadline);
  racing_ = false;
  return candidates_.front().action;
}

std::string NetworkSearch::explain() const {
  if (chooser_ == Chooser::lapse)
    return lapses_.drops_a_combo() ? "It lets the combo drop" : "It hesitates";
  if (chooser_ != Chooser::race) return chooser_ == Chooser::router ? router_.explain() : "";
  const auto score = [&](const Candidate& c) { return tenths_text(outcome(c) + preference(c)); };
  const Candidate& best = candidates_.front();
  std::string text = concat(name_of(best.action), " scores ", score(best));
  if (played_ > 0)
    text += concat("\n  ", signed_tenths_text(outcome(best)), " HP in ", played_, " rollouts");
  text += concat("\n  ", signed_tenths_text(preference(best)), " The network gives it ",
                 tenths_text(100 * best.chance), "%");
  if (candidates_.size() > 1)
    text += concat("\nNext best: ", name_of(candidates_[1].action), ", ", score(candidates_[1]));
  return text;
}

std::optional<MoveEstimates> NetworkSearch::estimates() const {
  if (chooser_ == Chooser::none) return std::nullopt;
  const bool raced = chooser_ == Chooser::race;
  MoveEstimates estimates{.value = raced && played_ > 0
                                       ? candidates_.front().total / played_
                                       : rollout_model_.network_value(runner_.forecast())};
  auto& shares = estimates.probabilities;
  if (!raced || prior_weight() == 0) {
    shares[index_of(runner_.entry().action())] = 1;
    return estimates;
  }
  const auto weigh = [&](Action action, double hp_behind) {
    shares[index_of(action)] = exponential(-hp_behind / prior_weight());
  };
  for (const Candidate& candidate : candidates_) weigh(candidate.action, deficit(candidate));
  for (const Dropped& dropped : dropped_) weigh(dropped.action, dropped.deficit);
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return estimates;
}

std::optional<NetworkSearch::Advice> NetworkSearch::advise(const Forecast& forecast, Action played,
                                                           std::optional<Action> routed,
                                                           Scrutiny scrutiny) {
  if (routed == played) return std::nullopt;
  std::array<int, action_count> wins{};
  for (int i = 0; i < scrutiny.races; ++i) {
    const Action winner = choose(forecast, {});
    if (winner == played) return std::nullopt;
    ++wins[index_of(winner)];
  }
  // Rollouts undervalue a combo, so a move that keeps one going is no error.
  if (!router_.route_from(forecast, played).steps.empty()) return std::nullopt;
  const Action best = routed.value_or(all_actions[std::ranges::max_element(wins) - wins.begin()]);
  const Route route = routed ? router_.route_from(forecast, routed) : Route();
  return Advice{best,
                gains_of(forecast, best, played, scrutiny.batches,
                         route.steps.empty() ? std::nullopt : std::optional<double>(route.damage))};
}

// Fewer than were asked for, if few determinizations agree with our control flag.
std::vector<double> NetworkSearch::gains_of(const Forecast& forecast, Action move, Action played,
                                            int batches, std::optional<double> sure_damage) {
  draw_determinizations(batches * advice_batch, {});
  std::vector<std::pair<double, double>> means;
  double total = 0;
  for (std::span<const std::uint64_t> left = seeds_; left.size() >= advice_batch;
       left = left.subspan(advice_batch)) {
    candidates_ = {{move, 0}, {played, 0}};
    try_candidates(forecast, left.first(advice_batch));
    means.emplace_back(candidates_[0].total / advice_batch, candidates_[1].total / advice_batch);
    total += means.back().first;
  }
  const bool is_undervalued =
      sure_damage && total < *sure_damage * static_cast<double>(means.size());
  std::vector<double> gains;
  gains.reserve(means.size());
  for (const auto& [advised, actual] : means)
    gains.push_back((is_undervalued ? *sure_damage : advised) - actual);
  return gains;
}

// Runs this frame's share of the phases that are left.
void NetworkSearch::search(const ComingChoice& choice, const Deadline& deadline) {
  const int frames = static_cast<int>(choice.keys.size()) + 1;
  if (!racing_) {
    begin_race(choice.forecast, simulations());
  } else if (!is_racing_for(choice.forecast)) {
    const int share = simulations() * frames / (ComingChoice::farthest + 1);
    begin_race(choice.forecast, std::max(share, simulations() / 2));
  }
  rollout_model_.set_choice(choice.keys);
  race(choice.forecast, phase_ + (halving_.phases - phase_) / frames, deadline);
}

bool NetworkSearch::is_racing_for(const Forecast& forecast) const {
  return same_but_for_keys(forecast.state, raced_for_.state) &&
         forecast.surprising_frames <= raced_for_.surprising_frames;
}

void NetworkSearch::begin_race(const Forecast& forecast, int budget) {
  propose(forecast, budget > 0);
  dropped_.clear();
  halving_ = Halving(budget, static_cast<int>(candidates_.size()));
  phase_ = played_ = 0;
  copy_forecast(forecast, raced_for_);
}

void NetworkSearch::propose(const Forecast& forecast, bool searches) {
  const Side side = timeline_.side();
  const Matchup& matchup = timeline_.matchup();
  const ActionMask mask =
      mask_of(options_for(forecast.state.fighters[side], matchup.characters[side]));
  const Policy::Chances& chances = rollout_model_.evaluate(forecast).chances;
  const bool probes = searches && rollout_model_.is_probing();
  const double least_chance = probes ? least_probed_chance : least_proposed_chance;
  const double noise = probes ? 1 : settings_.gumbel_scale;
  candidates_.clear();
  for (int i = 0; i < action_count; ++i) {
    if (mask[i] == 0) continue;
    const double chance = chances[i] + least_chance;
    candidates_.push_back(
        {gym_actions[i], natural_log(chance) + noise * gumbel(random_), 0, chances[i]});
  }
  std::ranges::stable_sort(candidates_, std::greater(), &Candidate::prior);
  if (std::ssize(candidates_) > settings_.candidates)
    candidates_.erase(candidates_.begin() + settings_.candidates, candidates_.end());
  if (handicap_.extra_noise == 0) return;
  // Only now, so that even its mistakes are moves that the network had in mind.
  for (Candidate& candidate : candidates_)
    candidate.prior += handicap_.extra_noise * gumbel(random_);
  std::ranges::stable_sort(candidates_, std::greater(), &Candidate::prior);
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
    keep_best(halving_.field(phase_));
    const std::size_t at_once = std::max(1, RolloutModel::width / halving_.field(phase_));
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
    drawn.resize(std::min({draws_left, wanted - seeds_.size(), std::size_t(RolloutModel::width)}));
    for (std::uint64_t& seed : drawn) seed = random_.next();
    for (const Rollout* determinization : rollout_model_.determinize(drawn)) {
      if (determinization->disagreement == 0) seeds_.push_back(determinization->seed);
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

void NetworkSearch::keep_best(int count) {
  for (const Candidate& candidate : std::span(candidates_).subspan(count))
    dropped_.push_back({candidate.action, deficit(candidate)});
  candidates_.erase(candidates_.begin() + count, candidates_.end());
}

void NetworkSearch::rank() {
  std::ranges::stable_sort(candidates_, std::greater(), [&](const Candidate& candidate) {
    return preference(candidate) + outcome(candidate);
  });
}

double NetworkSearch::deficit(const Candidate& candidate) const {
  const Candidate& leader = candidates_.front();
  return preference(leader) + outcome(leader) - preference(candidate) - outcome(candidate);
}

// The best reply to a wrong model is easy to punish, and self-play's choice is not.
double NetworkSearch::prior_weight() const {
  return settings_.prior_weight +
         settings_.mismatch_prior_weight * (1 - rollout_model_.policy_match());
}

double NetworkSearch::preference(const Candidate& candidate) const {
  return prior_weight() * candidate.prior;
}

double NetworkSearch::outcome(const Candidate& candidate) const {
  return played_ == 0 ? 0 : candidate.total / (played_ + settings_.value_shrinkage);
}

}  // namespace icebreaker

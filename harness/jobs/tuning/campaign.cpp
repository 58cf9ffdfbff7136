#include "harness/jobs/tuning/campaign.hpp"

#include <fmt/core.h>

#include <cmath>

#include "harness/jobs/ladder/style_league.hpp"
#include "harness/jobs/ladder/summary.hpp"
#include "harness/lineup/catalogue/bot_file.hpp"
#include "simulator/error.hpp"
#include "simulator/random.hpp"

namespace icebreaker {
namespace {

// Half is for winning rounds, and half for a style score, which has no bound.
double style_game_score(const GameResult& result, Side side, const GameSpec& game) {
  const double good_total = archetype_of(game.characters[side]) == Archetype::rushdown ? 1000 : 100;
  double total = 0;
  for (const RoundResult& round : result.rounds) total += round.winner() == side ? 50 : 0;
  for (const PerSide<StyleScores>& round : result.styles) {
    const double style = style_total(round[side]);
    total += 25 + 25 * style / (good_total + std::abs(style));
  }
  return total / static_cast<double>(result.rounds.size());
}

// From 0 to 100. In Standard, half is for winning rounds and half for the HP margin. In
// Speedrunning it falls with the time, to 0 at the 70 s penalty.
double game_score(const GameResult& result, Side side, const Campaign::Plan& plan,
                  const GameSpec& game) {
  if (plan.is_for_style) return style_game_score(result, side, game);
  const std::vector<RoundResult>& rounds = result.rounds;
  const double widest = std::max(game.hp.p1, game.hp.p2);
  // In time mode a margin has no bound.
  const auto quarter_for = [&](double margin) {
    return 25 * margin / (game.time_mode ? widest + std::abs(margin) : widest);
  };
  double total = 0;
  for (const RoundResult& round : rounds) {
    const double margin = round.hp[side] - round.hp[other(side)];
    total += plan.speedrunning ? 100 - 100.0 * speedrun_frames_of(round, side) /
                                           (penalty_seconds * frames_per_second)
                               : 50 + 25 * std::clamp(margin, -1.0, 1.0) + quarter_for(margin);
  }
  return total / static_cast<double>(rounds.size());
}

}  // namespace

Campaign::Campaign(Plan plan, std::unique_ptr<Optimiser> optimiser)
    : plan_(std::move(plan)), optimiser_(std::move(optimiser)) {
  enter(optimiser_->candidates());
  const int count = static_cast<int>(entrants_.size());
  if (optimiser_->round_robin() && !plan_.speedrunning) peers_ = round_robin(count);
  generation_size_ = std::int64_t{count} * plan_.settings.games + std::ssize(peers_);
  if (plan_.settings.generations == 0) enter({optimiser_->winner(), plan_.start});
}

void Campaign::enter(std::vector<AgentSpec> agents) {
  entrants_.clear();
  for (AgentSpec& agent : agents) {
    override_values(agent, plan_.trial_values);
    Entrant& entrant = entrants_.emplace_back(native_entrant(agent.name, {{agent}}));
    if (is_bot_file(agent.name)) entrant.typed = entrant.shown_name;
  }
  scores_.assign(entrants_.size(), {});
}

GameRun Campaign::run(const std::string& label, const JobControl& control) {
  const std::int64_t games = search_games() + 2 * std::int64_t{plan_.settings.confirmation};
  const auto take_and_tell = [this, games, &label, &control](const GameOrder& order,
                                                             const GameRecord& record) {
    take(order, record);
    const std::int64_t played = order.number + 1;
    const std::string status = played >= search_games() ? "confirming the winner"
                               : means_.empty()         ? "generation 1"
                                                        : fmt::format("generation {}, mean {:.1f}",
                                                                      means_.size() + 1, means_.back()[1]);
    control.on_progress({"Game", played, games, [&] { return concat(label, ", ", status); }});
    return true;
  };
  return {.games = games,
          .order = [this](std::int64_t number) { return order(number); },
          .take = take_and_tell,
          .needs = [this](std::int64_t number) { return games_needed(number); }};
}

std::int64_t Campaign::games_needed(std::int64_t number) const {
  if (number < search_games()) return number - number % generation_size_;
  // The winner and the start, on each side, against each opponent in each scenario.
  const std::int64_t cycle = 4 * std::ssize(plan_.opponents) * std::ssize(plan_.scenarios);
  return search_games() + games_checked_before(number - search_games(), cycle);
}

// Sides alternate fastest, then opponents, then characters.
GameOrder Campaign::trial(int place, std::int64_t index, std::uint64_t seed,
                          const Entrant* peer) const {
  Random random(derive_seed(seed, index));
  const Side side = both_sides[index % 2];
  const Scenario& scenario =
      plan_.scenarios[index / 2 / std::ssize(plan_.opponents) % std::ssize(plan_.scenarios)];
  GameOrder order{.places = {outsider, outsider}, .game = scenario.game, .seed = random.next()};
  // Two candidates are both for the same part.
  if (peer != nullptr) {
    order.game.characters.p2 = scenario.game.characters.p1;
    order.game.hp.p2 = scenario.game.hp.p1;
    order.game.latency_ms.p2 = scenario.game.latency_ms.p1;
  }
  if (side == Side::p2) order.game = order.game.swapped();
  order.places[side] = place;
  order.entrants[side] = entrants_[place];
  order.entrants[other(side)] =
      peer != nullptr ? *peer : plan_.opponents[index / 2 % std::ssize(plan_.opponents)];
  if (peer != nullptr) order.places[other(side)] = static_cast<int>(peer - entrants_.data());
  // So that agents know the league as they would in the competition, whoever stands in.
  if (plan_.speedrunning && order.entrants[other(side)].is_native())
    order.entrants[other(side)].shown_name = speedrunning_opponent;
  if (scenario.variants) order.game.rebalance_seed = random.next();
  if (!order.entrants.p1.uses_seed() && !order.entrants.p2.uses_seed())
    order.opening_seed = random.next();
  return order;
}

GameOrder Campaign::order(std::int64_t number) const {
  const auto count = std::ssize(entrants_);
  const std::int64_t generation = number / generation_size_;
  const std::int64_t within = number % generation_size_;
  const std::int64_t peer_game = within - count * plan_.settings.games;
  const std::int64_t confirming = number - search_games();
  GameOrder order;
  if (confirming >= 0) {
    order = trial(static_cast<int>(confirming % 2), confirming / 2, derive_seed(plan_.seed, 0));
    order.ends_pair = confirming % 2 == 1;
    order.varied = !order.opening_seed && repeats_.any_within(games_needed(number));
    if (order.varied) order.opening_seed = ~order.seed;
  } else if (peer_game < 0) {
    order = trial(static_cast<int>(within % count),
                  generation * plan_.settings.games + within / count, derive_seed(plan_.seed, 1));
  } else {
    order = trial(peers_[peer_game].first, generation + peer_game,
                  derive_seed(plan_.seed, 2 + generation), &entrants_[peers_[peer_game].second]);
  }
  order.number = number;
  return order;
}

void Campaign::take(const GameOrder& order, const GameRecord& record) {
  if (record.result.rounds.empty()) {
    throw InputError("Game ", order.number + 1, " was ", fault_text(order, record),
                     "\nTuning needs every game. Mend the cause, delete that game's line from the "
                     "journal, and resume.");
  }
  if (const std::optional<Fault>& fault = record.result.fault) {
    if (order.places[fault->side] == outsider &&
        record.result.effort[fault->side].thinking.size() == 0)
      throw InputError("Tuning needs an opponent that plays. Game ", order.number + 1, " was a ",
                       fault_text(order, record), "\nMend it, and choose another --out.");
    if (faults_++ == 0) first_fault_ = fault_text(order, record);
  }
  run_warnings_.add(order, record);
  if (order.number >= search_games()) return confirm(order, record);
  for (const Side side : both_sides) {
    if (order.places[side] != outsider)
      scores_[order.places[side]].add(
          std::llround(score_units * game_score(record.result, side, plan_, order.game)));
  }
  if ((order.number + 1) % generation_size_ == 0) end_generation();
}

void Campaign::end_generation() {
  std::vector<double> scores;
  double total = 0;
  for (const Sample& sample : scores_)
    total += scores.emplace_back(static_cast<double>(sample.sum()) /
                                 static_cast<double>(sample.size()) / score_units);
  const auto generation = static_cast<double>(means_.size() + 1);
  means_.push_back({generation, in_users_units(total / static_cast<double>(scores.size()))});
  bests_.push_back({generation, in_users_units(std::ranges::max(scores))});
  optimiser_->tell(scores);
  enter(generation < plan_.settings.generations ? optimiser_->candidates()
                                                : std::vector{optimiser_->winner(), plan_.start});
}

void Campaign::confirm(const GameOrder& order, const GameRecord& record) {
  const bool repeated = repeats_.add(order, record);
  if (!order.ends_pair) winners_game_ = record.result;
  if (!order.ends_pair || repeated) return;
  const Side side = order.places.p1 != outsider ? Side::p1 : Side::p2;
  const std::string& opponent = order.entrants[other(side)].name();
  double gain = 0;
  for (const int place : {0, 1}) {
    const GameResult& result = place == 0 ? winners_game_ : record.result;
    results_[{opponent, place}].add(result.rounds, side, order.game);
    for (const PerSide<StyleScores>& round : result.styles)
      style_sums_[{opponent, place}] += style_total(round[side]);
    gain += (place == 0 ? 1 : -1) * game_score(result, side, plan_, order.game);
  }
  gain_.add(std::llround(score_units * gain));
  widest_gain_ = std::max(widest_gain_, std::abs(gain));
}

// To allow for unseen games that differ by the whole scale would hide a second's gain in a
// speedrun.
Estimate Campaign::gain() const {
  constexpr double round_of_three = 100.0 / rounds_per_game;
  const double limit =
      score_units * (gain_.units() < 2 ? 100 : std::clamp(2 * widest_gain_, round_of_three, 100.0));
  return gain_.mean({-limit, limit}).times(1 / score_units);
}

std::vector<std::string> Campaign::warnings(const fs::path& logs) const {
  std::vector<std::string> all = run_warnings_.warnings(logs);
  if (faults_ > 0)
    all.push_back(
        concat("A player failed in ", games_text(faults_), ". The first was ", first_fault_, "."));
  if (repeats_.games() > 0) {
    all.push_back(concat(
        "The confirmation repeated earlier play, key for key, in ", games_text(repeats_.games()),
        ". Those are left out, and later ones had random openings. The search itself may have met "
        "few distinct games, so give --against an opponent that plays at random."));
  }
  return all;
}

double Campaign::in_users_units(double score) const {
  return plan_.speedrunning ? penalty_seconds * (1 - score / 100) : score;
}

Table Campaign::verdict() const {
  Table table{"On fresh seeds", {"opponent", "profile", "rounds", "won", "HP margin"}};
  if (plan_.speedrunning) table.header.emplace_back("Speedrun s");
  if (plan_.is_for_style) table.header.emplace_back("mean style");
  for (const auto& [who, score] : results_) {
    table.rows.push_back({who.first, who.second == 0 ? "winner" : "start", to_text(score.rounds()),
                          win_rate_text(score), margin_text(score)});
    if (plan_.speedrunning) table.rows.back().push_back(seconds_text(score));
    if (plan_.is_for_style) {
      const double sum = style_sums_.contains(who) ? style_sums_.at(who) : 0;
      table.rows.back().push_back(fmt::format("{:.1f}", sum / static_cast<double>(score.rounds())));
    }
  }
  const bool is_lower = gain().value < 0;
  table.note =
      fmt::format("The winner's score is {} by {} of 100, so it is {}. Intervals are 95%.",
                  is_lower ? "lower" : "higher", interval_text(gain().times(is_lower ? -1 : 1), 1),
                  confirmed() ? "better" : "not shown to be better");
  return table;
}

Figure Campaign::history() const {
  return {plan_.speedrunning ? "Seconds to a knock-out" : "Score, from 0 to 100",
          Figure::Kind::lines,
          "generation",
          {{"the candidates' mean", means_}, {"the best candidate", bests_}},
          "The best of several noisy scores flatters. Only the games on fresh seeds are a fair "
          "measure."};
}

}  // namespace icebreaker

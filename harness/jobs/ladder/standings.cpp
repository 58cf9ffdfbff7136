#include "harness/jobs/ladder/standings.hpp"

#include <utility>

#include "harness/base/stats/rating.hpp"
#include "harness/jobs/ladder/style_league.hpp"

namespace icebreaker {

int speedrun_frames_of(const RoundResult& round, Side side) {
  const bool knocked_out = round.winner() == side && round.hp[other(side)] == 0;
  constexpr int penalty = penalty_seconds * frames_per_second;
  return knocked_out ? std::min(round.frames, penalty) : penalty;
}

namespace {

// The most that this side is taken to be able to win a round by. In time mode, or with more HP than
// a round can take, the rules give no useful limit, and it is twice the most that either side lost.
double widest_margin(const RoundResult& round, Side side, const GameSpec& game) {
  const PerSide<int> start = game.time_mode ? PerSide<int>{0, 0} : game.hp;
  const int most_lost = std::max(start.p1 - round.hp.p1, start.p2 - round.hp.p2);
  const double lead = start[side] - start[other(side)];
  const double within_reach =
      std::max(0.0, lead) + std::max<double>(competition_hp, 2.0 * most_lost);
  return game.time_mode ? within_reach : std::min<double>(start[side], within_reach);
}

Limits spanning(Limits a, Limits b) { return {std::min(a.low, b.low), std::max(a.high, b.high)}; }

Side side_listed_first(const GameOrder& order) {
  return order.places.p1 < order.places.p2 ? Side::p1 : Side::p2;
}

// They do with one opening, and so do the games of two agents that leave nothing to chance. A
// shared character is no such tie: characters and sides take turns, which only steadies a mean.
bool twins_go_together(const GameOrder& order) {
  return order.opening_seed || std::ranges::all_of(both_sides, [&](Side side) {
           return order.entrants[side].is_native() && !order.entrants[side].uses_seed();
         });
}

}  // namespace

void Score::add(std::span<const RoundResult> cluster, Side side, const GameSpec& game,
                Sample::Origin origin) {
  const std::int64_t won_before = won;
  const std::int64_t drawn_before = drawn;
  std::int64_t margin = 0;
  std::int64_t time = 0;
  for (const RoundResult& round : cluster) {
    const std::optional<Side> winner = round.winner();
    ++(!winner ? drawn : winner == side ? won : lost);
    hp_left += round.hp[side];
    margin += round.hp[side] - round.hp[other(side)];
    margin_limits = spanning(margin_limits, {-widest_margin(round, other(side), game),
                                             widest_margin(round, side, game)});
    const int frames = speedrun_frames_of(round, side);
    time += frames;
    ++speedrun_seconds[frames / frames_per_second];
  }
  const auto count = std::ssize(cluster);
  wins.add(won - won_before, count, origin);
  half_points.add(2 * (won - won_before) + drawn - drawn_before, count, origin);
  hp_margin.add(margin, count, origin);
  speedrun_frames.add(time, count, origin);
}

void Score::add(const Score& more) {
  won += more.won;
  drawn += more.drawn;
  lost += more.lost;
  hp_left += more.hp_left;
  margin_limits = spanning(margin_limits, more.margin_limits);
  wins.add(more.wins);
  half_points.add(more.half_points);
  hp_margin.add(more.hp_margin);
  speedrun_frames.add(more.speedrun_frames);
  for (std::size_t second = 0; second < speedrun_seconds.size(); ++second)
    speedrun_seconds[second] += more.speedrun_seconds[second];
}

Estimate Score::speedrun_time() const {
  return speedrun_frames.mean({0, penalty_seconds * frames_per_second})
      .times(1.0 / frames_per_second);
}

Standings::Meeting Standings::meeting_of(const GameOrder& order, Side side) {
  return {order.places[side], order.places[other(side)],
          (side == Side::p1 ? order.game : order.game.swapped()).label()};
}

void Standings::add_to_pair(const GameOrder& order, const GameRecord& record) {
  last_pair_.clear();
  const Side first = side_listed_first(order);
  const Meeting meeting = meeting_of(order, first);
  Repeats& repeats = repeats_[meeting];
  const bool repeated = repeats.add(order, record);
  if (open_pair_.empty() || !twins_go_together(order)) open_pair_.emplace_back();
  Cluster& cluster = open_pair_.back();
  if (!repeats.last_was_repeat()) cluster.origin = Sample::Origin::independent;
  auto played = std::ssize(record.result.rounds) - record.result.forfeited_rounds;
  for (RoundResult round : record.result.rounds) {
    if (first == Side::p2) std::swap(round.hp.p1, round.hp.p2);
    // A forfeit is no knock-out, so it sets no time.
    if (played-- <= 0) round.frames = penalty_seconds * frames_per_second;
    cluster.rounds.push_back(round);
  }
  if (!order.ends_pair) return;
  const GameSpec game = first == Side::p1 ? order.game : order.game.swapped();
  for (const auto& [rounds, origin] : std::exchange(open_pair_, {})) {
    if (rounds.empty() || (repeated && !repeats_count_)) continue;
    last_pair_.emplace_back().add(rounds, Side::p1, game, origin);
    scores_[meeting].add(last_pair_.back());
    scores_[meeting_of(order, other(first))].add(rounds, Side::p2, game, origin);
  }
}

void Standings::skip(const GameOrder& order) {
  add_to_pair(order, {.result = {.fault = Fault{.excused = true}}});
}

const Repeats& Standings::repeats(const GameOrder& order) const {
  static const Repeats none;
  const auto found = repeats_.find(meeting_of(order, side_listed_first(order)));
  return found == repeats_.end() ? none : found->second;
}

std::int64_t Standings::repeated_games(int entrant, int opponent) const {
  std::int64_t games = 0;
  const auto end = repeats_.lower_bound({entrant, opponent + 1, ""});
  for (auto entry = repeats_.lower_bound({entrant, opponent, ""}); entry != end; ++entry)
    games += entry->second.games();
  return games;
}

void Standings::add(const GameOrder& order, const GameRecord& record) {
  add_to_pair(order, record);
  for (const Side side : both_sides) {
    const int entrant = order.places[side];
    efforts_[entrant].add(record.result.effort[side]);
    const std::string& character = order.game.characters[side];
    if (record.statistics) statistics_[{entrant, character}].add((*record.statistics)[side]);
    if (!style_names(character).empty() && !record.result.styles.empty())
      add_styles(order, record, side);
  }
  if (!record.result.fault && !record.statistics) ++uncounted_games_;
  if (!record.result.fault) return;
  constexpr std::size_t causes_kept = 5;
  Trouble& trouble = troubles_[order.places[record.result.fault->side]];
  ++(record.forfeited() ? trouble.forfeited : trouble.unscored);
  if (!record.forfeited()) {
    const auto [culprit, opponent, label] = meeting_of(order, record.result.fault->side);
    trouble.unscored_against.emplace(opponent, label);
  }
  const std::string cause = fault_text(order, record);
  if (trouble.causes.size() < causes_kept || trouble.causes.contains(cause))
    ++trouble.causes[cause];
}

void Standings::add_styles(const GameOrder& order, const GameRecord& record, Side side) {
  StyleTotals& all = styles_[{order.places[side], order.game.characters[side]}];
  std::int64_t sum = 0;
  for (const PerSide<StyleScores>& round : record.result.styles) {
    std::ranges::transform(all.sums, round[side], all.sums.begin(), std::plus());
    const int total = style_total(round[side]);
    all.seen = spanning(all.seen, {static_cast<double>(total), static_cast<double>(total)});
    sum += total;
  }
  all.totals.add(sum, std::ssize(record.result.styles));
  style_sums_[meeting_of(order, side)] += sum;
}

std::int64_t Standings::style_sum(int entrant, int opponent, const std::string& label) const {
  const auto found = style_sums_.find({entrant, opponent, label});
  return found == style_sums_.end() ? 0 : found->second;
}

Score Standings::score(int entrant, std::optional<int> opponent, std::string_view label) const {
  Score total;
  for (auto entry = scores_.lower_bound({entrant, opponent.value_or(0), ""});
       entry != scores_.end(); ++entry) {
    const auto& [who, against, with] = entry->first;
    if (who != entrant || against != opponent.value_or(against)) break;
    if (label.empty() || with == label) total.add(entry->second);
  }
  return total;
}

std::vector<HeadToHead> Standings::head_to_heads() const {
  std::vector<HeadToHead> results;
  for (int entrant = 0; entrant < entrants(); ++entrant) {
    for (int opponent = entrant + 1; opponent < entrants(); ++opponent)
      results.push_back({entrant, opponent, score(entrant, opponent).half_points});
  }
  return results;
}

std::vector<std::optional<Estimate>> Standings::ratings() const {
  const std::vector<Estimate> all = elo_ratings(entrants(), head_to_heads());
  std::vector<std::optional<Estimate>> ratings(all.begin(), all.end());
  for (int entrant = 0; entrant < entrants(); ++entrant) {
    if (score(entrant).rounds() == 0) ratings[entrant].reset();
  }
  return ratings;
}

}  // namespace icebreaker

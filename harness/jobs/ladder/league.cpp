#include "harness/jobs/ladder/league.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "harness/jobs/ladder/conclusion.hpp"
#include "harness/jobs/ladder/style_league.hpp"
#include "harness/jobs/ladder/summary.hpp"
#include "simulator/random.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

constexpr std::array points_by_place{25, 18, 15, 12, 10, 8, 6, 4, 2, 1};
constexpr int standard_games_a_side = 1;
constexpr int sample_games_a_side = 5;
constexpr std::array league_names{"Standard", "Speedrunning", "Style"};
constexpr const char* style_assumptions =
    "The rules of 2026 do not say how wins and style are combined. Here Style goes by rounds won, "
    "and then by the mean sum of a round's three scores, as the game logs them. Each character's "
    "two leagues are taken to count alike.";

// Entrants by place, those without one last.
std::vector<int> in_order(const std::vector<Placing>& placings) {
  std::vector<int> order(placings.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](int entrant) {
    return placings[entrant].place == 0 ? INT32_MAX : placings[entrant].place;
  });
  return order;
}

std::vector<Placing> overall_placings(const std::vector<int>& totals) {
  std::vector<LeagueScore> scores(totals.size());
  std::ranges::transform(totals, scores.begin(),
                         [](int total) { return std::pair<double, double>(total, 0); });
  return placings(scores);
}

std::string place_text(const Placing& placing) {
  return placing.place == 0 ? "-" : to_text(placing.place);
}

}  // namespace

std::vector<Placing> placings(const std::vector<LeagueScore>& scores) {
  std::vector<Placing> result(scores.size());
  for (std::size_t entrant = 0; entrant < scores.size(); ++entrant) {
    if (!scores[entrant]) continue;
    const auto ahead = std::ranges::count_if(
        scores, [&](const LeagueScore& score) { return score > scores[entrant]; });
    result[entrant] = {static_cast<int>(ahead) + 1,
                       ahead < std::ssize(points_by_place) ? points_by_place[ahead] : 0};
  }
  return result;
}

League::League(Schedule base, Kind against_sample)
    : standard_(std::move(base)),
      second_kind_(against_sample),
      labels_(labels_of(standard_.entrants)) {
  standard_.openings = Openings::never;
  against_sample_ = standard_;
  standard_.games = both_ways(standard_.games);
  standard_.pairings = round_robin(competitors());
  standard_.games_per_pairing = std::ssize(standard_.games) * 2 * standard_games_a_side;
  // Time mode has no knock-out to race to.
  if (second_kind_ == Kind::speedrunning && against_sample_.games.front().time_mode)
    against_sample_.games.clear();
  for (GameSpec& game : against_sample_.games) game.latency_ms.p2 = 0;
  for (int entrant = 0; second_kind_ == Kind::style && entrant < competitors(); ++entrant)
    against_sample_.entrants[entrant] =
        in_style(standard_.entrants[entrant], against_sample_.games);
  against_sample_.pairings.clear();
  for (int entrant = 0; entrant < competitors(); ++entrant)
    against_sample_.pairings.push_back({entrant, competitors()});
  against_sample_.games_per_pairing = std::ssize(against_sample_.games) * 2 * sample_games_a_side;
  against_sample_.seed = derive_seed(standard_.seed, UINT64_MAX);
}

GameOrder League::order(std::int64_t number) const {
  GameOrder order = number < standard_.size() ? standard_.order(number)
                                              : against_sample_.order(number - standard_.size());
  order.number = number;
  return order;
}

League::Result League::result_of(const Standings& standings, const GameSpec& game,
                                 Kind kind) const {
  const bool is_standard = kind == Kind::standard;
  // In Standard, each entrant plays both parts.
  const std::set<std::string> labels{game.label(), (is_standard ? game.swapped() : game).label()};
  Result result{concat(game.label(), " ", league_names[static_cast<int>(kind)]), kind,
                std::vector<Score>(competitors()), std::vector<double>(competitors())};
  const auto in_league = [&](int opponent) { return (opponent == competitors()) != is_standard; };
  // Its other games would be too few to place it by, and would count for only some opponents.
  const auto withdrawn = [&](int entrant) {
    return entrant < competitors() &&
           std::ranges::any_of(
               standings.trouble(entrant).unscored_against, [&](const auto& unscored) {
                 return in_league(unscored.first) && labels.contains(unscored.second);
               });
  };
  std::vector<LeagueScore> keys(competitors());
  for (int entrant = 0; entrant < competitors(); ++entrant) {
    if (withdrawn(entrant)) {
      result.note += concat(
          result.note.empty() ? "" : " ", labels_[entrant],
          " is not placed, since a game of its could not be scored. None of its games count here.");
      continue;
    }
    Score& score = result.scores[entrant];
    for (int opponent = 0; opponent <= competitors(); ++opponent) {
      if (!in_league(opponent) || withdrawn(opponent)) continue;
      for (const std::string& label : labels) score.add(standings.score(entrant, opponent, label));
    }
    if (is_standard) {
      keys[entrant] = std::pair<double, double>(score.won, score.hp_left);
    } else if (score.rounds() > 0) {
      result.styles[entrant] =
          static_cast<double>(standings.style_sum(entrant, competitors(), game.label())) /
          static_cast<double>(score.rounds());
      keys[entrant] = kind == Kind::style
                          ? std::pair<double, double>(score.won, result.styles[entrant])
                          : std::pair(-score.speedrun_time().value, 0.0);
    }
  }
  result.placings = placings(keys);
  return result;
}

std::vector<League::Result> League::results(const Standings& standings) const {
  std::vector<Result> all;
  std::set<std::string> counted;
  for (const GameSpec& game : standard_.games) {
    if (!counted.contains(game.label())) all.push_back(result_of(standings, game, Kind::standard));
    counted.insert({game.label(), game.swapped().label()});
  }
  for (const GameSpec& game : against_sample_.games)
    all.push_back(result_of(standings, game, second_kind_));
  return all;
}

std::vector<int> League::total_points(const std::vector<Result>& results) const {
  std::vector<int> totals(competitors());
  for (const Result& result : results) {
    for (int entrant = 0; entrant < competitors(); ++entrant)
      totals[entrant] += result.placings[entrant].points;
  }
  return totals;
}

Table League::table_of(const Result& result) const {
  const auto kind = static_cast<std::size_t>(result.kind);
  constexpr std::array headings{"HP left", "mean seconds", "mean style"};
  Table table{
      result.name, {"place", "agent", "rounds won", headings[kind], "points"}, {}, result.note};
  if (result.kind != Kind::standard) table.title += ", against " + standard_.entrants.back().name();
  for (const int entrant : in_order(result.placings)) {
    const Score& score = result.scores[entrant];
    const std::array figures{to_text(score.hp_left), seconds_text(score),
                             fmt::format("{:.1f}", result.styles[entrant])};
    table.rows.push_back({place_text(result.placings[entrant]), labels_[entrant],
                          concat(score.won, " of ", score.rounds()),
                          score.rounds() == 0 ? "-" : figures[kind],
                          to_text(result.placings[entrant].points)});
  }
  return table;
}

std::vector<Table> League::tables(const Standings& standings) const {
  const std::vector<Result> all = results(standings);
  const std::vector<int> totals = total_points(all);
  const std::vector<Placing> places = overall_placings(totals);
  std::vector<Table> tables;
  Table overall{"Overall", {"place", "agent", "points"}};
  for (const Result& result : all) {
    tables.push_back(table_of(result));
    overall.header.push_back(result.name);
  }
  for (const int entrant : in_order(places)) {
    auto& row = overall.rows.emplace_back(
        std::vector{place_text(places[entrant]), labels_[entrant], to_text(totals[entrant])});
    for (const Result& result : all) row.push_back(to_text(result.placings[entrant].points));
  }
  if (second_kind_ == Kind::style) overall.note = style_assumptions;
  tables.push_back(std::move(overall));
  return tables;
}

std::string League::conclusion(const Standings& standings) const {
  const std::vector<int> totals = total_points(results(standings));
  const std::vector<int> order = in_order(overall_placings(totals));
  const int first = order[0];
  const int second = order[1];
  return concat(
      totals[first] == totals[second]
          ? concat(labels_[first], " and ", labels_[second], " share first place, with ",
                   totals[first], " points each. ")
          : concat(labels_[first], " wins the league with ", totals[first], " points, and ",
                   labels_[second], " is second with ", totals[second], ". "),
      difference_text(standings, labels_, first, second));
}

Json League::json(const Standings& standings) const {
  const std::vector<Result> all = results(standings);
  const std::vector<int> totals = total_points(all);
  const std::vector<Placing> places = overall_placings(totals);
  Json json;
  for (const Result& result : all) {
    Json table = Json::array();
    for (const int entrant : in_order(result.placings)) {
      const Score& score = result.scores[entrant];
      const Placing& placing = result.placings[entrant];
      table.push_back({{"agent", labels_[entrant]},
                       {"place", placing.place == 0 ? Json() : Json(placing.place)},
                       {"points", placing.points},
                       {"rounds", score.rounds()},
                       {"won", score.won},
                       {"hp_left", score.hp_left}});
      if (result.kind == Kind::style && score.rounds() > 0)
        table.back()["mean_style"] = result.styles[entrant];
      if (result.kind == Kind::speedrunning && score.rounds() > 0)
        table.back()["mean_seconds"] = score.speedrun_time().value;
    }
    json["leagues"].push_back({{"league", result.name}, {"table", std::move(table)}});
  }
  for (const int entrant : in_order(places)) {
    json["overall"].push_back({{"agent", labels_[entrant]},
                               {"place", places[entrant].place},
                               {"points", totals[entrant]}});
  }
  if (second_kind_ == Kind::style) json["assumptions"] = style_assumptions;
  return json;
}

}  // namespace icebreaker

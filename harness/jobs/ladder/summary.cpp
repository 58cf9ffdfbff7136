#include "harness/jobs/ladder/summary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "harness/jobs/ladder/run_warnings.hpp"
#include "harness/jobs/ladder/schedule.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

constexpr const char* nothing = "-";

std::string record_text(const Score& score) {
  return fmt::format("{}-{}-{}", score.won, score.drawn, score.lost);
}

std::string number_text(double number, int decimals, bool with_sign) {
  std::string digits = fmt::format("{:.{}f}", std::abs(number), decimals);
  if (digits.find_first_not_of("0.") == std::string::npos) return digits;
  return (number < 0 ? "-" : with_sign ? "+" : "") + digits;
}

std::string mean_text(const Score& score, const Estimate& mean, int decimals, bool with_sign) {
  if (score.rounds() == 0) return nothing;
  return score.units() < 2 ? number_text(mean.value, decimals, with_sign)
                           : interval_text(mean, decimals, with_sign);
}

double late_share(const Effort& effort) {
  return static_cast<double>(effort.late_answers) /
         static_cast<double>(std::max<std::int64_t>(1, effort.thinking.size()));
}

std::string late_text(const Effort& effort) {
  if (effort.thinking.size() == 0) return nothing;
  const double percent = 100 * late_share(effort);
  return percent > 0 && percent < 0.1 ? "<0.1%" : fmt::format("{:.1f}%", percent);
}

}  // namespace

std::string interval_text(const Estimate& estimate, int decimals, bool with_sign) {
  constexpr int most_decimals = 4;
  const auto text = [&](double number) { return number_text(number, decimals, with_sign); };
  // Rounding must not close an interval.
  while (decimals < most_decimals && text(estimate.low) == text(estimate.high)) ++decimals;
  return concat(text(estimate.value), " (", text(estimate.low),
                with_sign || estimate.low < 0 ? " to " : "-", text(estimate.high), ")");
}

std::string share_text(const Estimate& share) {
  std::string text = interval_text(share.times(100), 1);
  return text.insert(text.find(' '), "%");
}

std::string win_rate_text(const Score& score) {
  return score.rounds() == 0 ? nothing : share_text(score.win_rate());
}

std::string margin_text(const Score& score) {
  return mean_text(score, score.mean_margin(), 0, true);
}

std::string seconds_text(const Score& score) {
  return mean_text(score, score.speedrun_time(), 1, false);
}

Json estimate_json(const Estimate& estimate) {
  return {{"value", estimate.value}, {"low", estimate.low}, {"high", estimate.high}};
}

Json round_json(const GameOrder& order, const GameRecord& record, std::size_t round) {
  const RoundResult& result = record.result.rounds[round];
  Json json{{"game", order.number + 1},
            {"round", round + 1},
            {"character", order.game.label()},
            {"p1", order.entrants.p1.name()},
            {"p2", order.entrants.p2.name()},
            {"p1_hp", result.hp.p1},
            {"p2_hp", result.hp.p2},
            {"frames", result.frames},
            {"p1_character", order.game.characters.p1},
            {"p2_character", order.game.characters.p2}};
  for (const Side side : both_sides) {
    const std::span names = style_names(order.game.characters[side]);
    for (std::size_t i = 0; i < names.size() && round < record.result.styles.size(); ++i)
      json[side == Side::p1 ? "p1_style" : "p2_style"][std::string(names[i])] =
          record.result.styles[round][side][i];
  }
  if (record.forfeited(round)) json["forfeit"] = fault_text(order, record);
  return json;
}

std::string hp_text(const RoundResult& round) {
  const bool is_negative = std::min(round.hp.p1, round.hp.p2) < 0;
  return concat(round.hp.p1, is_negative ? " to " : "-", round.hp.p2);
}

Table terms_table(const GameSpec& game) {
  Table table{"Game", {"HP", "rounds", "frames a round", "rules"}};
  if (terms_in(spec_json(game)) == GameSpec()) return table;
  const std::string hp = game.time_mode             ? "time mode"
                         : game.hp.p1 == game.hp.p2 ? to_text(game.hp.p1)
                                                    : concat(game.hp.p1, " against ", game.hp.p2);
  table.rows.push_back(
      {hp, to_text(game.rounds), to_text(game.round_frames), to_text(name_of(game.rules))});
  if (const auto [first, second] = game.latency_ms; first + second > 0) {
    table.header.emplace_back("latency");
    table.rows.back().push_back(first == second ? concat(first, " ms for both")
                                                : concat(first, " ms against ", second));
    if (first == second)
      table.note = concat("To slow the first agent alone, give --latency ", first, ",0.");
  }
  return table;
}

Table rounds_table() {
  return {"Rounds", {"game", "round", "character", "P1", "P2", "HP", "seconds"}};
}

void add_rounds(Table& table, const GameOrder& order, const GameRecord& record) {
  for (std::size_t index = 0; index < record.result.rounds.size(); ++index) {
    const RoundResult& round = record.result.rounds[index];
    table.rows.push_back(
        {to_text(order.number + 1), to_text(index + 1), order.game.label(),
         order.entrants.p1.name(), order.entrants.p2.name(), hp_text(round),
         record.forfeited(index)
             ? "forfeit"
             : fmt::format("{:.1f}", static_cast<double>(round.frames) / frames_per_second)});
  }
}

Summary::Summary(const Standings& standings, std::vector<Entrant> entrants,
                 const std::vector<GameSpec>& games)
    : standings_(standings),
      entrants_(std::move(entrants)),
      labels_(labels_of(entrants_)),
      terms_(games.front()),
      ratings_(standings.ratings()),
      ranking_(entrants_.size()) {
  std::vector<GameSpec> either_way = games;
  std::ranges::transform(games, std::back_inserter(either_way), &GameSpec::swapped);
  for (const GameSpec& game : either_way) {
    if (std::ranges::find(game_labels_, game.label()) == game_labels_.end())
      game_labels_.push_back(game.label());
  }
  std::iota(ranking_.begin(), ranking_.end(), 0);
  std::ranges::stable_sort(ranking_, std::greater(), [&](int entrant) {
    return ratings_[entrant].value_or(Estimate{-HUGE_VAL}).value;
  });
}

std::string Summary::speedrun_text(const Score& score) const {
  return terms_.time_mode ? nothing : seconds_text(score);
}

Json Summary::score_json(const Score& score) const {
  Json json{{"won", score.won}, {"drawn", score.drawn}, {"lost", score.lost}};
  if (score.rounds() == 0) return json;
  json["win_rate"] = estimate_json(score.win_rate());
  json["hp_margin"] = estimate_json(score.mean_margin());
  if (!terms_.time_mode) json["speedrun_seconds"] = estimate_json(score.speedrun_time());
  return json;
}

Score Summary::against_mcts_ai(int entrant) const {
  Score score;
  for (int opponent = 0; opponent < standings_.entrants(); ++opponent) {
    if (is_speedrunning_opponent(entrants_[opponent].shown_name))
      score.add(standings_.score(entrant, opponent));
  }
  return score;
}

std::vector<Summary::Meeting> Summary::meetings() const {
  std::vector<Meeting> all;
  for (const auto& [entrant, opponent] : round_robin(standings_.entrants()))
    add_meetings(all, entrant, opponent);
  return all;
}

void Summary::add_meetings(std::vector<Meeting>& all, int entrant, int opponent) const {
  const std::size_t before = all.size();
  for (const std::string& character : game_labels_) {
    const Score score = standings_.score(entrant, opponent, character);
    if (score.rounds() > 0) all.push_back({entrant, opponent, character, score});
  }
  if (all.size() > before + 1)
    all.push_back({entrant, opponent, "", standings_.score(entrant, opponent)});
}

Table Summary::standings_table() const {
  Table table{"Standings",
              {"agent", "won-drawn-lost", "rounds won", "Elo", "HP margin", "Speedrun s",
               "think ms p50/p99", "late", "missed frames"},
              {},
              "Intervals are 95%. Speedrun times are against MctsAi, with 70 "
              "s for a round without a knock-out.\nA late answer is one that took more than a "
              "frame of processor time."};
  for (const int entrant : ranking_) {
    const Score score = standings_.score(entrant);
    const Effort& effort = standings_.effort(entrant);
    const std::optional<Estimate>& rating = ratings_[entrant];
    table.rows.push_back({labels_[entrant], record_text(score), win_rate_text(score),
                          rating ? interval_text(*rating, 0, true) : nothing, margin_text(score),
                          speedrun_text(against_mcts_ai(entrant)),
                          effort.thinking.size() == 0
                              ? nothing
                              : fmt::format("{:.2f}/{:.2f}", effort.thinking.percentile_ms(0.5),
                                            effort.thinking.percentile_ms(0.99)),
                          late_text(effort), to_text(effort.missed_frames)});
  }
  return table;
}

Table Summary::meetings_table(const std::vector<Meeting>& all) const {
  Table table{"Pairings",
              {"agent", "opponent", "character", "won-drawn-lost", "rounds won", "HP margin"}};
  const auto is_speedrun = [&](const Meeting& meeting) {
    return is_speedrunning_opponent(entrants_[meeting.opponent].shown_name);
  };
  const bool has_speedruns = std::ranges::any_of(all, is_speedrun);
  if (has_speedruns) table.header.emplace_back("Speedrun s");
  for (const Meeting& meeting : all) {
    const auto& [entrant, opponent, character, score] = meeting;
    table.rows.push_back({labels_[entrant], labels_[opponent],
                          character.empty() ? "all" : character, record_text(score),
                          win_rate_text(score), margin_text(score)});
    if (has_speedruns)
      table.rows.back().push_back(is_speedrun(meeting) ? speedrun_text(score) : nothing);
  }
  return table;
}

Table Summary::pairings_table() const { return meetings_table(meetings()); }

Table Summary::pairings_table(int entrant) const {
  std::vector<Meeting> all;
  for (const int opponent : ranking_) add_meetings(all, entrant, opponent);
  Table table = meetings_table(all);
  table.header.erase(table.header.begin());
  for (auto& row : table.rows) row.erase(row.begin());
  return table;
}

std::vector<NamedStatistics> Summary::statistics_of(int entrant) const {
  const Standings::Statistics& all = standings_.statistics();
  const std::string& label = labels_[entrant];
  std::vector<NamedStatistics> own;
  for (auto entry = all.lower_bound({entrant, ""}); entry != all.lower_bound({entrant + 1, ""});
       ++entry) {
    const std::string& character = entry->first.second;
    own.push_back({label == character ? label : concat(label, " on ", character), entry->second});
  }
  return own;
}

std::vector<Table> Summary::statistics_tables() const {
  std::vector<NamedStatistics> all;
  for (const int entrant : ranking_)
    std::ranges::move(statistics_of(entrant), std::back_inserter(all));
  Table main_moves = main_moves_table(all);
  if (const std::int64_t games = standings_.uncounted_games(); games > 0) {
    if (all.empty()) main_moves.rows.emplace_back(main_moves.header.size(), nothing);
    main_moves.note +=
        concat(" An earlier release kept no statistics for ", games_text(games), ".");
  }
  return {main_moves, overview_table(all), caught_table(all)};
}

std::vector<Table> Summary::moves_tables(int entrant) const {
  std::vector<Table> tables;
  std::ranges::transform(statistics_of(entrant), std::back_inserter(tables), moves_table);
  return tables;
}

Table Summary::cross_table() const {
  Table table{"Cross table", {""}, {}, "Rounds won, drawn and lost by the agent on the left."};
  for (const int entrant : ranking_) {
    table.header.push_back(labels_[entrant]);
    auto& row = table.rows.emplace_back(1, labels_[entrant]);
    for (const int opponent : ranking_) {
      const Score score = standings_.score(entrant, opponent);
      row.push_back(score.rounds() == 0 ? nothing : record_text(score));
    }
  }
  return table;
}

Table Summary::styles_table() const {
  Table table{"Style scores", {"agent", "character", "rounds", "means", "their sum"}};
  for (const auto& [who, totals] : standings_.styles()) {
    std::string means;
    for (std::size_t i = 0; i < totals.sums.size(); ++i) {
      means += fmt::format(
          "{}{} {:.1f}", i == 0 ? "" : ", ", style_names(who.second)[i],
          static_cast<double>(totals.sums[i]) / static_cast<double>(totals.totals.size()));
    }
    const Estimate sum = totals.totals.mean({totals.seen.low - 1, totals.seen.high + 1});
    table.rows.push_back(
        {labels_[who.first], who.second, to_text(totals.totals.size()), means,
         totals.totals.units() < 2 ? number_text(sum.value, 1, false) : interval_text(sum, 1)});
  }
  return table;
}

Table Summary::faults_table() const {
  Table table{"Faults", {"games", "cause"}};
  for (int entrant = 0; entrant < standings_.entrants(); ++entrant) {
    const Standings::Trouble& trouble = standings_.trouble(entrant);
    std::int64_t unlisted = trouble.unscored + trouble.forfeited;
    for (const auto& [cause, games] : trouble.causes) {
      table.rows.push_back({to_text(games), cause});
      unlisted -= games;
    }
    if (unlisted > 0)
      table.rows.push_back(
          {to_text(unlisted), labels_[entrant] + " had other faults, which the journal lists"});
  }
  return table;
}

std::vector<std::string> Summary::repeat_warnings() const {
  std::vector<std::string> warnings;
  for (const auto& [entrant, opponent] : round_robin(standings_.entrants())) {
    const std::int64_t games = standings_.repeated_games(entrant, opponent);
    if (games == 0) continue;
    warnings.push_back(concat(
        labels_[entrant], " and ", labels_[opponent], " repeated earlier play, key for key, in ",
        games_text(games), ". ",
        standings_.repeats_count()
            ? "The rules count those, and they do not narrow the intervals."
            : "Those are left out. --openings always varies every game, and auto the later ones."));
  }
  return warnings;
}

Json Summary::standings_json() const {
  Json list = Json::array();
  for (const int entrant : ranking_) {
    const Score score = standings_.score(entrant);
    const std::optional<Estimate>& rating = ratings_[entrant];
    Json json{{"agent", labels_[entrant]}, {"elo", rating ? estimate_json(*rating) : Json()}};
    json.update(score_json(score));
    json.erase("speedrun_seconds");
    if (const Score speedrun = against_mcts_ai(entrant); speedrun.rounds() > 0 && !terms_.time_mode)
      json["speedrun_seconds"] = estimate_json(speedrun.speedrun_time());
    json["rounds_by_second"] = score.speedrun_seconds;
    list.push_back(std::move(json));
  }
  return list;
}

Json Summary::pairings_json() const {
  Json list = Json::array();
  for (const auto& [entrant, opponent, character, score] : meetings()) {
    Json json{{"agent", labels_[entrant]},
              {"opponent", labels_[opponent]},
              {"character", character.empty() ? Json() : Json(character)}};
    json.update(score_json(score));
    list.push_back(std::move(json));
  }
  return list;
}

Json Summary::faults_json() const {
  Json list = Json::array();
  for (int entrant = 0; entrant < standings_.entrants(); ++entrant) {
    const Standings::Trouble& trouble = standings_.trouble(entrant);
    if (trouble.causes.empty()) continue;
    list.push_back({{"agent", labels_[entrant]},
                    {"unscored_games", trouble.unscored},
                    {"forfeited_games", trouble.forfeited},
                    {"causes", trouble.causes}});
  }
  return list;
}

Json Summary::statistics_json() const {
  Json list = Json::array();
  for (const auto& [who, statistics] : standings_.statistics()) {
    Json json{{"agent", labels_[who.first]}, {"character", who.second}};
    json.update(icebreaker::statistics_json(statistics));
    list.push_back(std::move(json));
  }
  return list;
}

Json Summary::timing_json() const {
  Json list = Json::array();
  for (const int entrant : ranking_) {
    const Effort& effort = standings_.effort(entrant);
    list.push_back({{"agent", labels_[entrant]},
                    {"p50_ms", effort.thinking.percentile_ms(0.5)},
                    {"p90_ms", effort.thinking.percentile_ms(0.9)},
                    {"p99_ms", effort.thinking.percentile_ms(0.99)},
                    {"max_ms", effort.thinking.percentile_ms(1)},
                    {"late_share", late_share(effort)},
                    {"missed_frames", effort.missed_frames}});
  }
  return list;
}

}  // namespace icebreaker

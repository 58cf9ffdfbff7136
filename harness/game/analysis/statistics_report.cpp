#include "harness/game/analysis/statistics_report.hpp"

#include <cmath>

#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

double ratio_of(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::string mean_text(std::int64_t sum, std::int64_t count) {
  if (count == 0) return "-";
  const std::int64_t tenths = std::llround(10 * ratio_of(sum, count));
  return concat(tenths < 0 ? "-" : "", std::abs(tenths) / 10, ".", std::abs(tenths) % 10);
}

std::string percent_text(std::int64_t part, std::int64_t whole) {
  return whole == 0 ? "-" : concat(std::llround(100 * ratio_of(part, whole)), "%");
}

// In the title, since a reader may pass over a note.
Table marked_if_partial(Table table, std::span<const NamedStatistics> fighters) {
  for (const auto& [name, s] : fighters) {
    if (s.uncounted_frames == 0) continue;
    if (!table.title.ends_with(partial_mark)) table.title += partial_mark;
    table.note += concat(table.note.empty() ? "" : "\n", name, ": only ", s.frames, " of ",
                         s.frames + s.uncounted_frames,
                         " frames are counted, since the simulator does not match the rest.");
  }
  return table;
}

PerSide<FightStatistics> counted_in(const OpenedReplay& opened, const Verdict& verdict) {
  Statistician statistician(opened.matchup);
  show_replay(opened, verdict, statistician);
  return statistician.statistics();
}

// The fighter has style scores, all as one character.
Table style_table(const NamedStatistics& fighter) {
  const std::vector<FightStatistics::RoundStyle>& styles = fighter.statistics.styles;
  Table table{"Style scores of " + fighter.name,
              {"round"},
              {},
              "As in the official log, a first round's are scaled to 3,600 frames."};
  for (const std::string_view name : style_names(styles.front().character))
    table.header.emplace_back(name);
  for (const FightStatistics::RoundStyle& style : styles) {
    auto& row = table.rows.emplace_back(1, to_text(style.round));
    for (const int score : style.scores) row.push_back(to_text(score));
  }
  return marked_if_partial(std::move(table), {&fighter, 1});
}

}  // namespace

std::vector<PerSide<StyleScores>> style_scores_in(const Replay& replay, const Matchup& matchup) {
  std::vector<PerSide<StyleScores>> styles;
  std::optional<StyleTracker> tracker(matchup);
  verify(replay, matchup, [&](const State& state) {
    tracker->observe(state);
    if (!round_over(state, matchup)) return;
    styles.push_back(tracker->scores(static_cast<int>(styles.size()) + 1));
    tracker.emplace(matchup);
  });
  return styles;
}

PerSide<FightStatistics> statistics_of(const OpenedReplay& opened, const Verdict& verdict) {
  PerSide<FightStatistics> all = counted_in(opened, verdict);
  const std::vector<PerSide<StyleScores>> styles = style_scores_in(opened.replay, opened.matchup);
  for (const Side side : both_sides) {
    all[side].uncounted_frames = std::ssize(opened.replay.frames) - verdict.matching_frames;
    const std::string& character = opened.matchup.characters[side].name;
    if (style_names(character).empty()) continue;
    for (int round = 0; round < std::ssize(styles); ++round)
      all[side].styles.push_back({character, round + 1, styles[round][side]});
  }
  if (!verdict.unfinished) return all;
  Verdict shorter = verdict;
  shorter.rounds.pop_back();
  const PerSide<FightStatistics> finished = counted_in(opened, shorter);
  for (const Side side : both_sides) all[side].mark_unfinished_since(finished[side]);
  return all;
}

Table overview_table(std::span<const NamedStatistics> fighters) {
  Table table{
      "Openings, combos, energy and the corner",
      {"fighter", "rounds", "damage", "openings", "HP each", "combos", "HP each", "longest",
       "heaviest", "energy spent", "left", "cornered"},
      {},
      "Damage, openings, combos and energy are a round's. An opening is a run of hits "
      "between which\nthe victim never has control, and a combo is one of two hits or more."};
  for (const auto& [name, s] : fighters) {
    const FightStatistics::RoundTotals whole = s.finished();
    const auto a_round = [&](std::int64_t total) { return mean_text(total, whole.rounds); };
    table.rows.push_back({name, to_text(whole.rounds), a_round(whole.damage),
                          a_round(whole.openings), mean_text(s.openings.damage, s.openings.count),
                          a_round(whole.combos), mean_text(s.combos.damage, s.combos.count),
                          s.combos.count > 0 ? concat(s.longest_combo, " hits") : "-",
                          s.combos.count > 0 ? concat(s.heaviest_combo, " HP") : "-",
                          a_round(whole.energy_spent), a_round(s.energy_left),
                          percent_text(s.cornered_frames, s.frames)});
  }
  if (std::ranges::any_of(fighters,
                          [](const auto& f) { return f.statistics.unfinished.rounds > 0; }))
    table.note += "\nThe rounds, and a round's figures, leave out rounds that are unfinished.";
  return marked_if_partial(std::move(table), fighters);
}

Table caught_table(std::span<const NamedStatistics> fighters) {
  Table table{
      "What it was doing when hit",
      {"fighter", "hits taken"},
      {},
      "Shares of the damage from those hits. Guarding means thrown, or guarding the wrong "
      "height.\nRecovering is after its own attack or on landing, and stunned is within a combo."};
  for (const std::string_view name : caught_names)
    std::ranges::replace(table.header.emplace_back(name), '_', ' ');
  for (const auto& [name, s] : fighters) {
    FightStatistics::Hits all;
    for (const FightStatistics::Hits& hits : s.taken)
      all = {all.count + hits.count, all.damage + hits.damage};
    auto& row = table.rows.emplace_back(std::vector{name, to_text(all.count)});
    for (const FightStatistics::Hits& hits : s.taken)
      row.push_back(percent_text(hits.damage, all.damage));
  }
  return marked_if_partial(std::move(table), fighters);
}

Table main_moves_table(std::span<const NamedStatistics> fighters) {
  constexpr std::size_t listed = 3;
  Table table{"Moves that dominate",
              {"fighter", "first", "second", "third"},
              {},
              "With each one's share of the damage."};
  for (const auto& [name, s] : fighters) {
    auto& row = table.rows.emplace_back(1, name);
    for (const Action action : s.moves_used()) {
      if (const std::int64_t damage = s.moves[index_of(action)].damage; damage > 0)
        row.push_back(concat(name_of(action), " ", percent_text(damage, s.damage())));
    }
    row.resize(1 + listed, "-");
  }
  return marked_if_partial(std::move(table), fighters);
}

Table moves_table(const NamedStatistics& fighter) {
  Table table{"Moves of " + fighter.name,
              {"move", "uses", "hits", "guarded", "whiffs", "damage", "share", "HP a use"}};
  const FightStatistics& s = fighter.statistics;
  for (const Action action : s.moves_used()) {
    const FightStatistics::Move& move = s.moves[index_of(action)];
    table.rows.push_back({to_text(name_of(action)), to_text(move.uses), to_text(move.hits),
                          to_text(move.guarded), to_text(move.whiffs()), to_text(move.damage),
                          percent_text(move.damage, s.damage()),
                          mean_text(move.damage, move.uses)});
  }
  return marked_if_partial(std::move(table), {&fighter, 1});
}

std::vector<Table> full_tables(std::span<const NamedStatistics> fighters) {
  std::vector<Table> tables;
  std::ranges::transform(fighters, std::back_inserter(tables), moves_table);
  tables.insert(tables.end(), {overview_table(fighters), caught_table(fighters)});
  for (const NamedStatistics& fighter : fighters) {
    if (!fighter.statistics.styles.empty()) tables.push_back(style_table(fighter));
  }
  return tables;
}

std::string side_label(const PerSide<std::string>& names, Side side) {
  return names[side] == name_of(side) ? names[side] : concat(name_of(side), " (", names[side], ")");
}

Json statistics_json(const FightStatistics& s) {
  Json json{{"rounds", s.rounds},
            {"unfinished_rounds", s.unfinished.rounds},
            {"frames", s.frames},
            {"uncounted_frames", s.uncounted_frames},
            {"damage", s.damage()},
            {"moves", Json::object()},
            {"openings", {{"count", s.openings.count}, {"damage", s.openings.damage}}},
            {"combos",
             {{"count", s.combos.count},
              {"hits", s.combo_hits},
              {"damage", s.combos.damage},
              {"longest", s.longest_combo},
              {"heaviest", s.heaviest_combo}}},
            {"energy",
             {{"spent", s.energy_spent},
              {"left", s.energy_left},
              {"mean", ratio_of(s.energy_held, s.frames)}}},
            {"cornered_frames", s.cornered_frames}};
  for (const Action action : s.moves_used()) {
    const FightStatistics::Move& move = s.moves[index_of(action)];
    json["moves"][to_text(name_of(action))] = {{"uses", move.uses},
                                               {"hits", move.hits},
                                               {"guarded", move.guarded},
                                               {"whiffs", move.whiffs()},
                                               {"damage", move.damage}};
  }
  for (std::size_t i = 0; i < caught_names.size(); ++i) {
    json["hit_while"][to_text(caught_names[i])] = {{"hits", s.taken[i].count},
                                                   {"damage", s.taken[i].damage}};
  }
  for (const FightStatistics::RoundStyle& style : s.styles) {
    Json& scores = json["style"].emplace_back();
    const std::span<const std::string_view> names = style_names(style.character);
    for (std::size_t i = 0; i < names.size(); ++i) scores[to_text(names[i])] = style.scores[i];
  }
  return json;
}

}  // namespace icebreaker

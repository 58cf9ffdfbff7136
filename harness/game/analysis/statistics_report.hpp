// Statistics as tables for people, and as JSON for programs.
#pragma once

#include "harness/base/tables/table.hpp"
#include "harness/game/analysis/replay_check.hpp"
#include "harness/game/analysis/statistics.hpp"

namespace icebreaker {

// For each round that ends, as the official log has them.
std::vector<PerSide<StyleScores>> style_scores_in(const Replay& replay, const Matchup& matchup);

// Of the frames that match. They say what they lack, and so do their tables and their JSON.
PerSide<FightStatistics> statistics_of(const OpenedReplay& opened, const Verdict& verdict);

struct NamedStatistics {
  std::string name;
  FightStatistics statistics;
};

// A row for each: damage, openings, combos, energy and the corner.
Table overview_table(std::span<const NamedStatistics> fighters);
// A row for each: the damage that it took, by what it was doing.
Table caught_table(std::span<const NamedStatistics> fighters);
// A row for each: the few moves that did most of its damage.
Table main_moves_table(std::span<const NamedStatistics> fighters);
Table moves_table(const NamedStatistics& fighter);
// All but main_moves_table(), and then the style scores of those who have any.
std::vector<Table> full_tables(std::span<const NamedStatistics> fighters);

// Such as "P1 (icebreaker)", or "P1" if that is its name.
std::string side_label(const PerSide<std::string>& names, Side side);

Json statistics_json(const FightStatistics& statistics);

}  // namespace icebreaker

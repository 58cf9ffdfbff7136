// Self-contained HTML pages. All data, users' names included, goes in as JSON and is shown as text.
#pragma once

#include "agents/json_file.hpp"
#include "harness/analysis/replay_check.hpp"
#include "harness/tables/table.hpp"

namespace icebreaker {

inline constexpr std::string_view unsimulated_note =
    "From there on, the fighters are drawn from the file alone, without attacks or projectiles.";

// What viewer.js draws: every frame with its boxes, compressed.
// Damaged notes are left out, with a warning.
Json fight_json(const OpenedReplay& opened, const PerSide<std::string>& names, const Notify& warn);

// Throws InputError if this is a file that we did not write.
void require_room_for_page(const fs::path& path);

std::string viewer_page(const Json& fight);

struct Report {
  std::string title;
  std::string command;
  std::vector<Table> tables;
  Json standings;  // For the charts.
  Json games;      // Each with its rounds and file, and some with their fights.
  std::int64_t game_count = 0;
};

std::string report_page(const Report& report);

}  // namespace icebreaker

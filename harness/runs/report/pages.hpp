// Self-contained HTML pages. All data, users' names included, goes in as JSON and is shown as text.
#pragma once

#include "harness/runs/report/fight_data.hpp"
#include "harness/runs/report/headline.hpp"

namespace icebreaker {

// Those that have rows, for tables.js.
Json tables_json(const std::vector<Table>& tables);

// Throws InputError if this is a file that we did not write.
void require_room_for_page(const fs::path& path);

// With the champion's review, and the statistics. The replay must have frames.
std::string viewer_page(const OpenedReplay& opened, const ReplayLabels& labels, const Notify& warn,
                        Deflate deflate = deflate_with_zlib);

struct RunReport {
  struct Agent {
    std::string name;
    Table pairings;
    std::vector<Table> moves;
  };

  std::string title;
  std::string command;
  std::vector<Table> tables;
  std::vector<Table> statistics;
  Json standings;  // For the charts.
  Json games;      // Each with its rounds and file, and some with their fights.
  std::int64_t game_count = 0;
  std::vector<Agent> agents;
  Headline headline;
};

std::string report_page(const RunReport& report);

// The one page that talks to a server: see play/.
std::string play_page(const Json& menu);

}  // namespace icebreaker

#include "harness/jobs/ladder/run_warnings.hpp"

#include "simulator/text/text.hpp"

namespace icebreaker {

void RunWarnings::add(const GameOrder& order, const GameRecord& record) {
  need_logs_ = need_logs_ || record.result.fault;
  for (const Warning& warning : record.result.warnings) {
    const std::pair key{order.entrants[warning.side].name(), warning.deed};
    ++tallies_.try_emplace(key, Tally{warning}).first->second.games;
    need_logs_ = need_logs_ || !warning.log.empty();
  }
}

std::vector<std::string> RunWarnings::warnings(const fs::path& logs) const {
  std::vector<std::string> lines;
  for (const auto& [key, tally] : tallies_) {
    const Warning& warning = tally.first;
    lines.push_back(concat(key.first, " ", warning.deed, " in ", games_text(tally.games),
                           warning.detail.empty() ? "" : ": " + warning.detail, ".",
                           warning.log.empty() ? "" : " See " + (logs / warning.log).string()));
  }
  return lines;
}

std::string games_text(std::int64_t count) {
  return concat(count, count == 1 ? " game" : " games");
}

Table warnings_table(const std::vector<std::string>& warnings) {
  Table table{"Warnings", {"These bear on the results."}};
  for (const std::string& warning : warnings) table.rows.push_back({warning});
  return table;
}

}  // namespace icebreaker

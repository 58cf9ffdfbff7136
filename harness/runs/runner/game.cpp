#include "harness/runs/runner/game.hpp"

#include <fmt/core.h>

#include "harness/base/support/files.hpp"

namespace icebreaker {

Notability::Notability(const GameResult& result) {
  if (result.fault) severities[fault].emplace();
  if (result.rounds.empty()) return;
  PerSide<std::int64_t> lost{};
  std::int64_t drawn = 0;
  std::int64_t margin = 0;
  std::int64_t frames = 0;
  for (const RoundResult& round : result.rounds) {
    const std::optional<Side> winner = round.winner();
    ++(winner ? lost[other(*winner)] : drawn);
    margin += round.hp.p1 - round.hp.p2;
    frames += round.frames;
  }
  severities[worst_for_p1] = {lost.p1, drawn, -margin, margin < 0 ? -frames : frames};
  severities[worst_for_p2] = {lost.p2, drawn, margin, margin > 0 ? -frames : frames};
  if (lost.p1 == lost.p2) severities[level] = {-frames};
}

bool Notability::passes(const Bars& bars) const {
  for (int kind = 0; kind < kinds; ++kind) {
    if (severities[kind] > bars[kind]) return true;
  }
  return false;
}

std::string file_stem(const GameOrder& order) {
  return fmt::format("{:06}_{}_{}_{}", order.number + 1, safe_file_name(order.entrants.p1.name()),
                     safe_file_name(order.entrants.p2.name()), safe_file_name(order.game.label()));
}

std::string fault_text(const GameOrder& order, const GameRecord& record) {
  if (!record.result.fault) return {};
  const Fault& fault = *record.result.fault;
  const std::string& who = order.entrants[fault.side].name();
  if (record.forfeited() && record.result.forfeited_rounds == 0)
    return fmt::format("after its last round, {} {}", who, fault.cause);
  if (record.forfeited() && fault.rule == Rule::runs)
    return fmt::format("forfeit: {} {}", who, fault.cause);
  if (record.forfeited())
    return fmt::format("{} forfeits ({}): {}", who, name_of(fault.rule), fault.cause);
  return fmt::format("not scored: {} {}", who, fault.cause);
}

}  // namespace icebreaker

#include "harness/games/game.hpp"

#include <fmt/core.h>

#include "harness/support/files.hpp"

namespace icebreaker {

std::string file_stem(const GameOrder& order) {
  return fmt::format("{:06}_{}_{}_{}", order.number + 1, safe_file_name(order.entrants.p1.name()),
                     safe_file_name(order.entrants.p2.name()), safe_file_name(order.game.label()));
}

std::string fault_text(const GameOrder& order, const GameRecord& record) {
  if (!record.result.fault) return {};
  const Fault& fault = *record.result.fault;
  const std::string& who = order.entrants[fault.side].name();
  if (record.forfeited())
    return fmt::format("{} forfeits ({}): {}", who, name_of(fault.rule), fault.cause);
  return fmt::format("not scored: {} {}", who, fault.cause);
}

}  // namespace icebreaker

#include "harness/games/game.hpp"

#include <fmt/core.h>

#include <boost/algorithm/string/split.hpp>

#include "harness/games/official_logs.hpp"
#include "harness/support/files.hpp"

namespace icebreaker {

Ending::Ending(const GameResult& result) {
  if (result.fault) return;
  int lead = 0;
  std::int64_t margin = 0;
  std::int64_t frames = 0;
  for (const RoundResult& round : result.rounds) {
    lead += std::clamp(round.hp.p1 - round.hp.p2, -1, 1);
    margin += round.hp.p1 - round.hp.p2;
    frames += round.frames;
  }
  kind = lead == 0 ? Kind::level : lead < 0 ? Kind::p1_lost : Kind::p2_lost;
  constexpr std::int64_t longest_game =
      std::int64_t{GameSpec::most_rounds} * GameSpec::most_round_frames;
  severity = std::clamp(lead, -1, 1) * margin * longest_game - frames;
}

std::string file_stem(const GameOrder& order) {
  return fmt::format("{:06}_{}_{}_{}", order.number + 1, safe_file_name(order.entrants.p1.name()),
                     safe_file_name(order.entrants.p2.name()), safe_file_name(order.game.label()));
}

PerSide<std::string> players_named_by(const fs::path& replay) {
  std::vector<std::string> parts;
  boost::split(parts, replay.stem().string(), [](char c) { return c == '_'; });
  const std::string& first = parts.front();
  const bool is_ours = first.size() >= 6 && first.find_first_not_of("0123456789") == first.npos;
  const bool is_official = first + "_" == log_prefix(true) || first + "_" == log_prefix(false);
  constexpr std::size_t digest_digits = 8;
  if (is_ours && parts.back().size() == digest_digits &&
      parts.back().find_first_not_of("0123456789abcdef") == std::string::npos)
    parts.pop_back();
  // With an underscore in a name, there is no telling where it ends.
  if ((is_ours || is_official) && parts.size() == 4) return {parts[1], parts[2]};
  return {name_of(Side::p1), name_of(Side::p2)};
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

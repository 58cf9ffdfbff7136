#include "harness/runs/runner/replay_names.hpp"

#include <boost/algorithm/string/split.hpp>

#include "harness/runs/runner/official_logs.hpp"

namespace icebreaker {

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

}  // namespace icebreaker

#include "harness/runs/runner/official_logs.hpp"

#include <boost/algorithm/string/join.hpp>

#include "simulator/text/text.hpp"

namespace icebreaker {

std::string point_log(const std::vector<RoundResult>& rounds) {
  std::string text;
  int number = 0;
  for (const RoundResult& round : rounds)
    text += concat(++number, ",", round.hp.p1, ",", round.hp.p2, ",", round.frames, "\n");
  return text;
}

std::string style_log(const GameResult& result, const Matchup& matchup) {
  const PerSide<std::span<const std::string_view>> names{style_names(matchup.characters.p1.name),
                                                         style_names(matchup.characters.p2.name)};
  if (result.styles.empty() || (names.p1.empty() && names.p2.empty())) return {};
  const auto line = [&](const auto& cell) {
    std::vector<std::string> cells;
    for (const Side side : both_sides) {
      for (std::size_t i = 0; i < names[side].size(); ++i) cells.push_back(cell(side, i));
    }
    return boost::join(cells, ",") + "\n";
  };
  std::string text = line([&](Side side, std::size_t i) {
    return concat(names[other(side)].empty() ? "" : concat(name_of(side), "_"), names[side][i]);
  });
  for (const PerSide<StyleScores>& round : result.styles)
    text += line([&](Side side, std::size_t i) { return to_text(round[side][i]); });
  return text;
}

}  // namespace icebreaker

#include "harness/game/analysis/frame_table.hpp"

#include "simulator/motion_columns.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

template <auto field>
int value_of(const Fighter& fighter, const Character& /*character*/) {
  return static_cast<int>(fighter.*field);
}

constexpr std::array<FighterColumn, 14> columns{{
    {"key", [](const Fighter& f, const Character&) -> int { return f.keys.previous; }},
    {"action", value_of<&Fighter::action>, action_names},
    {"stance", value_of<&Fighter::stance>, stance_names},
    {"hp", value_of<&Fighter::hp>},
    {"energy", value_of<&Fighter::energy>},
    {"x", value_of<&Fighter::x>},
    {"y", value_of<&Fighter::y>},
    {"centre_x", [](const Fighter& f, const Character& c) { return f.body(c).centre_x(); }},
    {"vx", value_of<&Fighter::vx>},
    {"vy", value_of<&Fighter::vy>},
    {"timer", value_of<&Fighter::timer>},
    {"combo", value_of<&Fighter::combo>},
    {"facing_right", value_of<&Fighter::facing_right>},
    {"control", value_of<&Fighter::control>},
}};

}  // namespace

std::span<const FighterColumn> fighter_columns() { return columns; }

std::string frames_csv(const Replay& replay, const Matchup& matchup) {
  std::string text = "round,frame";
  for (const Side side : both_sides) {
    for (const FighterColumn& column : columns)
      text += concat(",", lower_case(name_of(side)), "_", column.name);
  }
  int round = 0;
  verify(replay, matchup, [&](const State& state) {
    round += state.frame == 1 ? 1 : 0;
    text += concat("\n", round, ",", state.frame - 1);
    for (const Side side : both_sides) {
      for (const FighterColumn& column : columns) {
        const int value = column.of(state.fighters[side], matchup.characters[side]);
        text += "," +
                (column.value_names.empty() ? to_text(value) : to_text(column.value_names[value]));
      }
    }
  });
  return text + "\n";
}

}  // namespace icebreaker

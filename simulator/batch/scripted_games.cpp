#include "simulator/batch/scripted_games.hpp"

#include <boost/container/static_vector.hpp>

namespace icebreaker {
namespace {

using InLanes = boost::container::static_vector<ScriptedGame*, lanes::width>;

// Fewer than this are played sooner one by one.
constexpr std::size_t fewest_in_lanes = 4;

constexpr auto packed_actions = [] {
  std::array<std::int16_t, action_count> table{};
  std::ranges::transform(all_actions, table.begin(), [](Action action) {
    return static_cast<std::int16_t>(index_of(in_stance(action, false)) |
                                     index_of(in_stance(action, true)) << lanes::air_action_shift);
  });
  return table;
}();

void play_alone(ScriptedGame& game, const Matchup& matchup) {
  copy_state(*game.start, *game.end);
  game.controls = play(*game.end, matchup, game.script);
}

// Spare lanes repeat the first game, so that they cause no work of their own.
void write_games(const InLanes& games, const Matchup& matchup, lanes::Block& block,
                 lanes::Scripts& scripts) {
  const Script& first = games.front()->script;
  scripts.frames = first.frames;
  scripts.games = static_cast<int>(games.size());
  lanes::fill(block, *games.front()->start, matchup);
  for (int frame = 0; frame < first.frames; ++frame) {
    for (const Side side : both_sides)
      scripts.actions[frame][side].fill(packed_actions[index_of(first.actions[frame][side])]);
  }
  for (int lane = 1; lane < scripts.games; ++lane) {
    lanes::write_lane(block, lane, *games[lane]->start, matchup);
    for (int frame = 0; frame < first.frames; ++frame) {
      const PerSide<Action> actions = games[lane]->script.actions[frame];
      scripts.actions[frame].p1[lane] = packed_actions[index_of(actions.p1)];
      scripts.actions[frame].p2[lane] = packed_actions[index_of(actions.p2)];
    }
  }
}

// Returns how many stayed within the lanes.
int play_in_lanes(const BatchRules& rules, const InLanes& games) {
  lanes::Block block;
  lanes::Scripts scripts;
  int advanced = 0;
  if (games.size() >= fewest_in_lanes) {
    write_games(games, rules.matchup(), block, scripts);
    advanced = rules.kernels()->play_scripts(rules.matchup(), rules.tables(), scripts, block);
  }
  for (int lane = 0; lane < advanced; ++lane) {
    lanes::read_lane(block, lane, rules.matchup(), *games[lane]->end);
    for (const Side side : both_sides)
      games[lane]->controls[side] = static_cast<std::uint16_t>(scripts.controls[side][lane]);
  }
  for (int lane = advanced; lane < std::ssize(games); ++lane)
    play_alone(*games[lane], rules.matchup());
  return advanced;
}

}  // namespace

int play_together(const BatchRules& rules, std::span<ScriptedGame> games) {
  InLanes waiting;
  int advanced = 0;
  for (ScriptedGame& game : games) {
    if (rules.kernels() == nullptr || !lanes::fits_lanes(*game.start) ||
        (!waiting.empty() && game.script.frames != waiting.front()->script.frames)) {
      play_alone(game, rules.matchup());
      continue;
    }
    waiting.push_back(&game);
    if (waiting.size() < lanes::width) continue;
    advanced += play_in_lanes(rules, waiting);
    waiting.clear();
  }
  return advanced + play_in_lanes(rules, waiting);
}

}  // namespace icebreaker

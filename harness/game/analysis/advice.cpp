#include "harness/game/analysis/advice.hpp"

#include "harness/game/analysis/move_label.hpp"
#include "harness/game/referee/delay_line.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "simulator/step.hpp"

namespace icebreaker {

namespace {

// A state alone makes no sound, and leaves a listener nothing to work out.
AgentSpec seeing_form_of(AgentSpec agent) {
  for (const AgentEntry& entry : agent_table()) {
    if (entry.blind_form == agent.name && entry.name != agent.name) agent.name = entry.name;
  }
  return agent;
}

}  // namespace

// An agent answers in keys, so it plays a few frames against an opponent that only holds its pose.
std::optional<AdvisedMove> ask_for_move(const AgentSpec& agent, const GameData& game,
                                        const Matchup& matchup, State state, Side side,
                                        std::uint64_t seed) {
  const Fighter& self = state.fighters[side];
  const Fighter& foe = state.fighters[other(side)];
  const Character& character = matchup.characters[side];
  if (round_over(state, matchup) || !can_choose(self, character)) return std::nullopt;
  state.fighters[side].keys = {};
  state.frame = std::max(state.frame, 1);  // Frame 0 would be taken for the break.
  const Levers held = command_for(held_action(foe)).last();

  NativeSeat seat(
      [&](std::uint64_t own_seed) { return make_agent(seeing_form_of(agent), own_seed); },
      agent.name, NativeSeat::Timing::off);
  seat.begin_game(game, matchup, side, seed);
  DelayLine undelayed(0);
  std::vector<PlayedFrame> frames;
  std::optional<MoveEstimates> estimates;
  while (frames.size() < label_frames && !round_over(state, matchup)) {
    seat.announce({undelayed.push(state, matchup, 1), &state});
    if (!estimates) estimates = seat.move_estimates();
    PerSide<Key> keys{};
    keys[side] = seat.answer().key & key::all;
    keys[other(side)] = key_for(held, key::none, foe.facing_right);
    frames.push_back({state.frame, self, false, keys[side],
                      action_started_by(keys[side], self, character, state.frame)});
    step(state, matchup, keys);
  }
  seat.end_game();
  return AdvisedMove{label_move(frames, character).action, estimates};
}

}  // namespace icebreaker

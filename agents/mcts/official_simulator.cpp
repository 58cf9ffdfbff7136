#include "agents/mcts/official_simulator.hpp"

#include "agents/official_keys.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

class ActionFeed {
 public:
  explicit ActionFeed(std::span<const Action> actions) : actions_(actions) {}

  std::optional<Key> next(const Fighter& fighter, const Character& character) {
    if (stuck_key_ != key::none) return stuck_key_;
    if (actions_.empty()) return std::nullopt;
    const Action action = actions_.front();
    const bool affordable = character[action].cost() <= fighter.energy;
    const bool starts = affordable && fighter.may_start(character[action].level, character);
    if (starts || fighter.control) actions_ = actions_.subspan(1);
    if (!starts) return std::nullopt;
    OfficialKeys keys(action, fighter.facing_right);
    const Key first = keys.take();
    if (!keys.empty()) stuck_key_ = first;
    return first;
  }

 private:
  std::span<const Action> actions_;
  Key stuck_key_ = key::none;
};

}  // namespace

void simulate_officially(State& state, const Matchup& matchup,
                         PerSide<std::span<const Action>> actions, int frames) {
  ActionFeed p1(actions.p1);
  ActionFeed p2(actions.p2);
  for (; frames > 0; --frames) {
    step_with_some_keys(state, matchup,
                        {p1.next(state.fighters.p1, matchup.characters.p1),
                         p2.next(state.fighters.p2, matchup.characters.p2)});
  }
}

}  // namespace icebreaker

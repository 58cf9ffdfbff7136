// A character's attacks in columns, so that Reach can be asked about all of them at once.
#pragma once

#include "agents/prediction/reach.hpp"

namespace icebreaker {

// Flags are 0 or -1.
struct AttackTable {
  static constexpr int width = 32;
  struct alignas(64) Column : std::array<std::int32_t, width> {};
  // In place of the frames to a hit.
  static constexpr int never = 1 << 30;
  // The lane of each of attack_actions. Those from the ground come first, so that a fighter's
  // stance rules out whole vectors. The super move would spill into theirs, and is seldom
  // affordable.
  static constexpr auto lanes = [] {
    std::array<int, attack_actions.size()> places{};
    int next = 0;
    for (const bool is_early : {true, false}) {
      for (std::size_t i = 0; i < places.size(); ++i) {
        const Action action = attack_actions[i];
        if (is_early == (can_be_asked_for(action, false) && action != Action::stand_d_df_fc))
          places[i] = next++;
      }
    }
    return places;
  }();

  explicit AttackTable(const Character& character);

  Column from_ground{}, from_air{};  // Neither, for a row that can hit nothing.
  Column cost{}, damage{}, speed_x{}, speed_y{};
  Column left{}, right{}, top{}, bottom{};
  std::array<Column, all_rule_sets.size()> floor_ends_it{};
  std::array<Column, 3> probes{};  // Its first, middle and last active frames.
  Column flies{}, flight_x{}, flight_y{}, lifetime{};
};

// How one fighter stands to the other. The state must outlive it.
struct AttackScene {
  AttackScene(const State& state, const Matchup& matchup, Side attacker)
      : self(state.fighters[attacker]),
        foe(state.fighters[other(attacker)]),
        body(self.body(matchup.characters[attacker])),
        target(foe.body(matchup.characters[other(attacker)])),
        sprite_width(matchup.characters[attacker].sprite.width),
        rules(matchup.rules) {}

  const Fighter& self;
  const Fighter& foe;
  Box body;
  Box target;
  int sprite_width;
  RuleSet rules;
};

}  // namespace icebreaker

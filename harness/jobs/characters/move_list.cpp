#include "harness/jobs/characters/move_list.hpp"

#include "agents/prediction/reach.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

std::string keys_text(Action move) {
  // By a lever's bits. Opposite directions never come together.
  constexpr std::array arrows{"", "↓", "←", "↙", "→", "↘", "", "", "↑", "", "↖", "", "↗"};
  const Command command = command_for(move);
  const char* button = command.button == key::a   ? " A"
                       : command.button == key::b ? " B"
                       : command.button == key::c ? " C"
                                                  : "";
  return concat(can_be_asked_for(move, true) ? "air " : "",
                trimmed(concat(arrows[command.first()], arrows[command.middle()],
                               arrows[command.last()], button)));
}

}  // namespace

Table move_list(const Character& character) {
  Table table{"Moves of " + character.name,
              {"keys", "move", "damage", "energy"},
              {},
              "The arrows are for a fighter that faces right."};
  for (const bool airborne : {false, true}) {
    for (const Action move : all_actions) {
      if (!can_be_asked_for(move, airborne) || move == Action::stand || move == Action::air)
        continue;
      const Motion& motion = character[move];
      table.rows.push_back(
          {keys_text(move), to_text(name_of(move)),
           motion.attack.type == AttackType::none ? "" : to_text(motion.attack.hit_damage),
           motion.cost() > 0 ? to_text(motion.cost()) : ""});
    }
  }
  return table;
}

}  // namespace icebreaker

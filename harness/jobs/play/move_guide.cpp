#include "harness/jobs/play/move_guide.hpp"

#include "simulator/move_keys.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// Frames of start-up.
constexpr int quick_start_up = 5;
constexpr int slow_start_up = 15;

std::string name_without_attack(Action action) {
  switch (action) {
    case Action::forward_walk: return "walk forward";
    case Action::dash: return "dash forward";
    case Action::back_step: return "step back";
    case Action::crouch: return "crouch";
    case Action::jump: return "jump";
    case Action::for_jump: return "jump forward";
    case Action::back_jump: return "jump back";
    case Action::air: return "in the air";
    case Action::stand_guard: return "standing guard";
    case Action::crouch_guard: return "crouching guard";
    case Action::air_guard: return "guard in the air";
    case Action::stand_guard_recov:
    case Action::crouch_guard_recov:
    case Action::air_guard_recov: return "blocking a hit";
    case Action::stand_recov:
    case Action::crouch_recov:
    case Action::air_recov: return "stunned by a hit";
    case Action::change_down: return "falling";
    case Action::down: return "knocked down";
    case Action::rise: return "getting up";
    case Action::landing: return "landing";
    case Action::throw_hit: return "throwing";
    case Action::throw_suffer: return "being thrown";
    case Action::neutral:
    case Action::stand: return "standing";
    default: return "feint";  // A button gives it, but its data has no attack.
  }
}

bool is_on_a_button(Action action) { return command_for(action).button != key::none; }

bool is_attack(Action action, const Character& character) {
  return is_on_a_button(action) && character[action].attack.type != AttackType::none;
}

std::string description_of(Action action, const Character& character) {
  const Motion& motion = character[action];
  std::string text = plain_name(action, character);
  if (action == Action::stand_guard) text += ", stops all but low attacks and throws";
  if (action == Action::crouch_guard) text += ", stops all but overheads and throws";
  if (is_attack(action, character) && motion.attack.knocks_down) text += ", knocks down";
  return motion.cost() > 0 ? concat(text, ", ", motion.cost(), " energy") : text;
}

std::string arrows_of(Levers motion, bool facing_right) {
  // By a lever's bits. Opposite directions never come together.
  constexpr std::array arrows{"", "↓", "←", "↙", "→", "↘", "", "", "↑", "", "↖", "", "↗"};
  const Command command{lever::for_facing(motion, facing_right)};
  return concat(arrows[command.first()], arrows[command.middle()], arrows[command.last()]);
}

std::string why_busy(const Fighter& fighter, const Character& character) {
  if (is_on_a_button(fighter.action) || fighter.action == Action::dash ||
      fighter.action == Action::back_step)
    return concat("your last move (", plain_name(fighter.action, character), ") had not finished");
  return "you were " + plain_name(fighter.action, character);
}

// The usual ways to fumble a special move, each of which gives a plain attack in its place.
std::string motion_mistake(const Fighter& fighter, int frame) {
  const KeyHistory& keys = fighter.keys;
  const Levers runs = lever::for_facing(keys.runs, fighter.facing_right);
  if (loaded_special(keys, fighter.facing_right, frame) != Action::neutral ||
      !keys.reaches(1, frame))
    return "";
  for (const Levers motion : {lever::d_df_f, lever::f_d_df, lever::d_db_b}) {
    const Command wanted{motion};
    const std::string arrows = arrows_of(motion, fighter.facing_right);
    if ((runs & lever::last_three) == motion)
      return concat("That was too slow for a special move. Enter ", arrows,
                    " and press the button within half a second.");
    if (wanted.first() == lever::down &&
        (runs & lever::last_two) == lever::sequence(wanted.first(), wanted.last()))
      return concat("For a special move, roll through the diagonal: ", arrows,
                    ". Hold both directions for a moment.");
  }
  return "";
}

}  // namespace

std::string plain_name(Action action, const Character& character) {
  if (!is_attack(action, character)) return name_without_attack(action);
  const Motion& motion = character[action];
  const AttackData& attack = motion.attack;
  if (attack.type == AttackType::grab) return "throw";
  const bool is_airborne = can_be_asked_for(action, true);
  if (attack.is_projectile())
    return action == Action::stand_d_df_fc ? "super fireball"
           : is_airborne                   ? "air fireball"
                                           : "fireball";
  const char* pace = action == Action::stand_d_df_fc     ? "super "
                     : attack.start_up <= quick_start_up ? "quick "
                     : attack.start_up >= slow_start_up  ? "slow "
                                                         : "";
  const char* travel = is_airborne          ? "air "
                       : motion.speed_y < 0 ? "rising "
                       : motion.speed_x > 0 ? "charging "
                                            : "";
  const char* kind = attack.type == AttackType::low      ? "low attack"
                     : attack.type == AttackType::middle ? "overhead"
                                                         : "attack";
  return concat(pace, travel, kind);
}

Json plain_names(const Character& character) {
  Json names = Json::array();
  for (const Action action : all_actions) names.push_back(plain_name(action, character));
  return names;
}

Json move_list(const Character& character) {
  Json moves = Json::array();
  for (const bool airborne : {false, true}) {
    for (const Action move : all_actions) {
      if (!can_be_asked_for(move, airborne) || move == Action::stand || move == Action::air)
        continue;
      const Command command = command_for(move);
      const char* group = airborne                            ? "In the air"
                          : !is_on_a_button(move)             ? "Moving and guarding"
                          : command.first() == lever::neutral ? "Attacks"
                                                              : "Special moves";
      moves.push_back(
          {{"name", name_of(move)},
           {"group", group},
           {"arrows",
            Json::array({arrows_of(command.levers, false), arrows_of(command.levers, true)})},
           {"button", command.button},
           {"description", description_of(move, character)},
           {"damage", is_attack(move, character) ? character[move].attack.hit_damage : 0}});
    }
  }
  return moves;
}

std::string why_no_move(const Fighter& before, const Fighter& after, const Character& character,
                        int frame) {
  Fighter asking = before;
  const Key pressed = asking.keys.push(after.keys.previous, frame);
  if (pressed == key::none) return "";
  const bool is_airborne = before.stance == Stance::air;
  const Action wanted =
      wanted_action(asking.keys, pressed, is_airborne, before.facing_right, frame);
  if (!is_on_a_button(wanted))
    return concat("{C} is only for the super move: ", is_airborne ? "on the ground, " : "",
                  "enter ", arrows_of(lever::d_df_f, before.facing_right), " and then press it.");
  const Motion& motion = character[wanted];
  const std::string refusal = concat("No ", plain_name(wanted, character), ": ");
  if (!before.may_start(motion.level, character))
    return concat(refusal, why_busy(before, character), ".");
  if (before.energy < motion.cost())
    return concat(refusal, "it needs ", motion.cost(), " energy, and you have ", before.energy,
                  ". Hits earn energy.");
  return motion_mistake(asking, frame);
}

}  // namespace icebreaker

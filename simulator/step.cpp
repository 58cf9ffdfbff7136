#include "simulator/step.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "simulator/contact.hpp"
#include "simulator/physics.hpp"

namespace icebreaker {
namespace {

// A fighter together with its data.
struct Actor {
  Fighter& self;
  const Character& character;
  Side side;
  std::vector<FighterEvent>* events = nullptr;  // Null unless they are asked for.

  void report(FighterEvent::Kind kind, Action action) const {
    if (events != nullptr) events->push_back({kind, side, action, self});
  }
  [[nodiscard]] const Motion& motion() const { return character[self.action]; }
  [[nodiscard]] Box body() const { return self.body(character); }
  [[nodiscard]] int centre() const { return body().centre_x(); }
  [[nodiscard]] bool grounded() const { return self.y + motion().body.bottom >= floor_y; }
};

// The frame that is being played.
struct Frame {
  int number;
  std::vector<Contact>* contacts;  // Each is null unless it is asked for.
  std::vector<FighterEvent>* events;
};

Actor actor_of(State& state, const Matchup& matchup, Side side,
               std::vector<FighterEvent>* events = nullptr) {
  return {state.fighters[side], matchup.characters[side], side, events};
}

void enter_action(Actor actor, Action action) {
  Fighter& self = actor.self;
  const Motion& motion = actor.character[action];
  if (action != self.action) {
    self.action = action;
    self.timer = motion.frames;
    self.confirmed = false;
    self.energy += motion.attack.start_energy;
  }
  // Quirk: these apply again to an action that is already running.
  self.stance = motion.stance;
  self.control = motion.control;
  if (motion.speed_x != 0) self.vx = self.facing_right ? motion.speed_x : -motion.speed_x;
  self.vy += motion.speed_y;
}

// For actions forced by a hit, which leave the live attack in place.
void force_action(Actor actor, Action action) {
  actor.report(FighterEvent::Kind::is_forced, action);
  enter_action(actor, action);
}

void start_action(Actor actor, Action action) {
  actor.report(FighterEvent::Kind::starts, action);
  if (action != actor.self.action) actor.self.attack.reset();
  enter_action(actor, action);
}

bool can_start(const Fighter& fighter, const Character& character, Action wanted) {
  const Motion& motion = character[wanted];
  return fighter.energy >= motion.cost() && fighter.may_start(motion.level, character);
}

void read_input(Actor actor, Action wanted, int /*frame*/) {
  if (can_start(actor.self, actor.character, wanted)) start_action(actor, wanted);
}

// Once the frame's key is in its history.
Action action_asked_by(Key pressed, const Fighter& fighter, int frame) {
  return wanted_action(fighter.keys, pressed, fighter.stance == Stance::air, fighter.facing_right,
                       frame);
}

void read_input(Actor actor, Key held, int frame) {
  Fighter& self = actor.self;
  const Key pressed = self.keys.push(held, frame);
  if (self.control || self.confirmed)
    read_input(actor, action_asked_by(pressed, self, frame), frame);
}

void read_input(Actor actor, std::optional<Key> held, int frame) {
  if (held) read_input(actor, *held, frame);
}

// Quirk: projectiles count in the left corner alone.
bool is_cornered(const Fighter& victim, const AttackData& attack) {
  return victim.x <= left_corner || (victim.x >= right_corner && !attack.is_projectile());
}

template <RuleSet rules>
Contact::Outcome resolve_hit(Actor attacker, Actor victim, const AttackData& attack, int frame) {
  const int push = attacker.centre() <= victim.centre() ? 1 : -1;
  const int combo = ++attacker.self.combo;
  attacker.self.last_hit_frame = frame;
  const int bonus = combo >= first_bonus_hit ? combo_bonus / combo : 0;

  if (const auto recovery = guard_recovery(victim.self.action, attack.type)) {
    force_action(victim, *recovery);
    victim.self.hp -= attack.guard_damage + bonus;
    victim.self.energy += attack.give_energy;
    victim.self.vx = push * attack.impact_x / 2;
    victim.self.timer = attack.guard_stun;
    attacker.self.energy += attack.guard_energy;
    return Contact::Outcome::guarded;
  }
  if (attack.type == AttackType::grab) {
    if (victim.self.stance == Stance::air) return Contact::Outcome::missed;
    force_action(victim, Action::throw_suffer);
    if (attacker.self.action != Action::throw_suffer) force_action(attacker, Action::throw_hit);
  } else {
    victim.self.vx = push * attack.impact_x;
    if (rules == RuleSet::v7_1 && is_cornered(victim.self, attack))
      attacker.self.vx = -std::exchange(victim.self.vx, 0);
    victim.self.vy = attack.impact_y;
    if (attack.knocks_down) {
      force_action(victim, Action::change_down);
      victim.self.timer = victim.motion().frames;
    } else {
      force_action(victim, Action::stand_recov + static_cast<int>(victim.self.stance));
    }
  }
  victim.self.hp -= attack.hit_damage + bonus;
  victim.self.energy += attack.give_energy;
  attacker.self.energy += attack.hit_energy;
  return Contact::Outcome::hit;
}

template <RuleSet rules>
[[gnu::noinline, gnu::flatten]] void make_contact(Actor attacker, Actor victim, Action move,
                                                  const Frame& frame) {
  const Fighter before = victim.self;
  const Contact::Outcome outcome =
      resolve_hit<rules>(attacker, victim, attacker.character[move].attack, frame.number);
  if (frame.contacts != nullptr)
    frame.contacts->push_back({attacker.side, move, outcome, before.hp - victim.self.hp, before});
}

template <RuleSet rules>
bool try_attack(const Attack& attack, Actor attacker, Actor victim, const Frame& frame) {
  const AttackData& data = attacker.character[attack.action].attack;
  if (!attack.box(data).overlaps(victim.body()) || victim.self.stance == Stance::down) return false;
  make_contact<rules>(attacker, victim, attack.action, frame);
  return true;
}

// Projectiles ignore each other, so each can hit and then fly in one pass.
template <RuleSet rules>
void advance_projectiles(State& state, const Matchup& matchup, const Frame& frame) {
  state.projectiles.keep_if([&](Attack& projectile) {
    const Actor owner = actor_of(state, matchup, projectile.owner(), frame.events);
    const Actor victim = actor_of(state, matchup, other(owner.side), frame.events);
    if (try_attack<rules>(projectile, owner, victim, frame)) return false;
    const AttackData& data = owner.character[projectile.action].attack;
    projectile.left += projectile.flies_left ? -data.speed_x : data.speed_x;
    projectile.top += data.speed_y;
    return ++projectile.age <= data.active;
  });
}

template <RuleSet rules>
bool try_melee(Actor attacker, Actor victim, const Frame& frame) {
  return attacker.self.attack && try_attack<rules>(*attacker.self.attack, attacker, victim, frame);
}

void place_attack(Actor actor, Attack& attack) {
  const Box box = actor.self.place(actor.character[attack.action].attack.box, actor.character);
  attack.left = box.left;
  attack.top = box.top;
}

void age_melee(Actor actor, bool connected, int frame) {
  Fighter& self = actor.self;
  if (frame - self.last_hit_frame > combo_window) self.combo = 0;
  if (!self.attack) return;
  self.confirmed |= connected;
  place_attack(actor, *self.attack);
  if (connected || ++self.attack->age > actor.character[self.attack->action].attack.active) {
    self.attack.reset();
  }
}

void drop_own_combo(Fighter& self) {
  if (self.stance == Stance::down || self.timer <= 0) self.combo = 0;
}

template <RuleSet rules>
void apply_physics(Actor actor) {
  Fighter& self = actor.self;
  self.x += self.vx;
  self.y += self.vy;
  self.energy = std::min(self.energy, max_energy);
  if (!actor.grounded()) {
    self.vy = self.y + actor.motion().body.top <= 0 ? gravity : self.vy + gravity;
    return;
  }
  self.vx = after_friction(self.vx);
  if (rules == RuleSet::v7_1 && self.stance == Stance::air) {
    start_action(actor, touchdown_action(actor.character));
  } else if (actor.motion().lands) {
    start_action(actor, Action::landing);
  }
  self.vy = 0;
  self.y = floor_y - actor.motion().body.bottom;
}

Action following_action(Actor actor) {
  const Fighter& self = actor.self;
  if (self.action == Action::change_down) return Action::down;
  if (self.action == Action::down) return Action::rise;
  if (self.stance == Stance::air || !actor.grounded()) return Action::air;
  return self.stance == Stance::crouch ? Action::crouch : Action::stand;
}

// Quirk: rows that are no attack come here too, and make a one-point box that can connect.
void launch_attack(Actor actor, Projectiles& projectiles) {
  Attack attack{.action = actor.self.action, .by_p2 = actor.side == Side::p2};
  place_attack(actor, attack);
  if (actor.motion().attack.is_projectile()) {
    attack.flies_left = !actor.self.facing_right;
    projectiles.add(attack);
    actor.self.attack.reset();
  } else {
    actor.self.attack = attack;
  }
}

void face(Actor actor, Actor opponent) {
  const bool facing_right = actor.centre() < opponent.centre();
  if (facing_right == actor.self.facing_right) return;
  const int shift = actor.character.sprite.width - 2 * actor.character.sprite.pivot;
  actor.self.x += facing_right ? shift : -shift;
  actor.self.facing_right = facing_right;
}

template <RuleSet rules>
void move_fighter(Actor actor, Actor opponent, Projectiles& projectiles) {
  apply_physics<rules>(actor);
  if (--actor.self.timer <= 0) start_action(actor, following_action(actor));
  if (actor.self.timer == actor.motion().frames - actor.motion().attack.start_up) {
    launch_attack(actor, projectiles);
  }
  actor.report(FighterEvent::Kind::has_moved, actor.self.action);
  if (actor.self.control) face(actor, opponent);
}

void separate_bodies(Actor first, Actor second) {
  if (!first.body().overlaps(second.body())) return;
  Fighter& p1 = first.self;
  Fighter& p2 = second.self;
  if (std::abs(p1.vx) > std::abs(p2.vx)) {
    p2.x += p1.vx - p2.vx;
  } else if (std::abs(p1.vx) < std::abs(p2.vx)) {
    p1.x += p2.vx - p1.vx;
  } else {
    p1.x += p2.vx;
    p2.x += p1.vx;
  }
  if (!first.body().overlaps(second.body())) return;
  const int gap = second.centre() - first.centre();
  const bool p1_goes_left = gap == 0 ? p1.facing_right : gap > 0;
  const int shift = p1_goes_left ? -separation_step : separation_step;
  p1.x += shift;
  p2.x -= shift;
}

void keep_on_stage(Actor actor) {
  const Box body = actor.body();
  if (body.right <= stage_width && body.left >= 0) return;
  actor.self.x += body.right > stage_width ? stage_width - body.right : -body.left;
  if (actor.self.action == Action::down) actor.self.vx = -(actor.self.vx / 2);
}

// The official Simulator differs from the engine in one rule.
enum class Like : std::uint8_t { engine, official_simulator };

// `Events` is nullptr_t unless they are asked for, so that they then cost nothing.
template <RuleSet rules, Like like, class Input, class Events>
[[gnu::flatten, gnu::noinline]] void play_frame(State& state, const Matchup& matchup,
                                                PerSide<Input> inputs,
                                                std::vector<Contact>* contacts, Events events) {
  const Actor p1 = actor_of(state, matchup, Side::p1, events);
  const Actor p2 = actor_of(state, matchup, Side::p2, events);
  const Frame frame{state.frame++, contacts, events};

  read_input(p1, inputs.p1, frame.number);
  read_input(p2, inputs.p2, frame.number);

  if (!state.projectiles.empty()) advance_projectiles<rules>(state, matchup, frame);
  const bool p1_connected = try_melee<rules>(p1, p2, frame);
  const bool p2_connected = try_melee<rules>(p2, p1, frame);
  if (rules == RuleSet::v7_1 && like == Like::engine) {
    drop_own_combo(p1.self);
    drop_own_combo(p2.self);
  }
  age_melee(p1, p1_connected, frame.number);
  age_melee(p2, p2_connected, frame.number);

  move_fighter<rules>(p1, p2, state.projectiles);
  move_fighter<rules>(p2, p1, state.projectiles);

  separate_bodies(p1, p2);
  keep_on_stage(p1);
  keep_on_stage(p2);
}

template <Like like, class Input, class Events = std::nullptr_t>
void play_by_the_rules(State& state, const Matchup& matchup, PerSide<Input> inputs,
                       std::vector<Contact>* contacts = nullptr, Events events = nullptr) {
  if (matchup.rules == RuleSet::v4_50) {
    play_frame<RuleSet::v4_50, Like::engine>(state, matchup, inputs, contacts, events);
  } else {
    play_frame<RuleSet::v7_1, like>(state, matchup, inputs, contacts, events);
  }
}

}  // namespace

std::optional<Action> guard_recovery(Action action, AttackType type) {
  switch (action) {
    case Action::stand_guard:
    case Action::air_guard:  // Quirk: it recovers as if on the ground.
      if (type == AttackType::high || type == AttackType::middle) return Action::stand_guard_recov;
      return std::nullopt;
    case Action::crouch_guard:
      if (type == AttackType::high || type == AttackType::low) return Action::crouch_guard_recov;
      return std::nullopt;
    case Action::stand_guard_recov:
    case Action::crouch_guard_recov:
    case Action::air_guard_recov: return action;
    default: return std::nullopt;
  }
}

std::optional<Action> action_started_by(Key held, Fighter fighter, const Character& character,
                                        int frame) {
  const Action wanted = action_asked_by(fighter.keys.push(held, frame), fighter, frame);
  return can_start(fighter, character, wanted) ? std::optional(wanted) : std::nullopt;
}

void begin_action(State& state, const Matchup& matchup, Side side, Action action) {
  Fighter& fighter = state.fighters[side];
  const int energy = fighter.energy;
  fighter.action = action == Action::neutral ? Action::stand : Action::neutral;
  start_action(actor_of(state, matchup, side), action);
  fighter.energy = energy;
}

void step(State& state, const Matchup& matchup, PerSide<Key> keys) {
  play_by_the_rules<Like::engine>(state, matchup, keys);
}

void step(State& state, const Matchup& matchup, PerSide<Key> keys, std::vector<Contact>& contacts) {
  contacts.clear();
  play_by_the_rules<Like::engine>(state, matchup, keys, &contacts);
}

void step(State& state, const Matchup& matchup, PerSide<Key> keys, std::vector<Contact>& contacts,
          std::vector<FighterEvent>& events) {
  contacts.clear();
  events.clear();
  play_by_the_rules<Like::engine>(state, matchup, keys, &contacts, &events);
}

void step_with_some_keys(State& state, const Matchup& matchup, PerSide<std::optional<Key>> keys) {
  play_by_the_rules<Like::official_simulator>(state, matchup, keys);
}

void step_with_actions(State& state, const Matchup& matchup, PerSide<Action> actions) {
  play_by_the_rules<Like::engine>(state, matchup, actions);
}

}  // namespace icebreaker

#include "simulator/sound/generator_rules.hpp"

#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// The listener is in the middle of the screen, and down the screen is behind it.
constexpr Bearing screen_point(int x, int y) { return {x - stage_width / 2, y - floor_y / 2}; }

constexpr Bearing top_corner(bool on_left) { return screen_point(on_left ? 0 : stage_width, 0); }

}  // namespace

GeneratorRules::GeneratorRules(const Matchup& matchup, const State& start, Voices& voices)
    : matchup_(&matchup),
      attacks_(AttackBook::of_lone_state(start, matchup)),
      sides_{{FighterVoices(Side::p1)}, {FighterVoices(Side::p2)}} {
  constexpr float music_gain = 0.6F;
  voices.play(music_voice, Cue::music, {}, music_gain);
  for (const Side side : both_sides) look_at(start, side);
}

void GeneratorRules::apply(const SoundedFrame& frame, Voices& voices) {
  const State& present = frame.present;
  attacks_.observe(frame.before, present);
  for (const Side side : both_sides) {
    for (const SoundSlot& slot : attacks_.slots(side))
      test_contact(present, side, slot.copy ? &slot.copy->attack : nullptr, voices);
  }
  for (const Side side : both_sides) {
    const std::optional<Attack>& attack = present.fighters[side].attack;
    test_contact(present, side, attack ? &*attack : nullptr, voices);
    update(present, side, voices);
  }
}

Box GeneratorRules::look_at(const State& state, Side side) {
  const Fighter& fighter = state.fighters[side];
  const Box body = fighter.body(matchup_->characters[side]);
  Follower& self = sides_[side];
  self.centre = screen_point(body.centre_x(), (body.top + body.bottom) / 2);
  self.action = fighter.action;
  self.stance = fighter.stance;
  self.others_action = state.fighters[other(side)].action;
  return body;
}

// Quirk: this is not the engine's hit. It goes by the attacker where it means the victim, so a
// blocked attack sounds like a hit, and it takes no attack for one at the origin.
void GeneratorRules::test_contact(const State& state, Side side, const Attack* attack,
                                  Voices& voices) {
  static constexpr AttackData none;
  const AttackData& data =
      attack != nullptr ? matchup_->characters[side][attack->action].attack : none;
  const Fighter& victim = state.fighters[other(side)];
  const Box box = attack != nullptr ? attack->box(data) : Box();
  if (victim.stance == Stance::down ||
      !box.overlaps(victim.body(matchup_->characters[other(side)])))
    return;
  const Follower& self = sides_[side];
  if (guard_recovery(self.action, data.type)) {
    voices.play(self.own[Role::impact], Cue::guard, self.centre);
  } else if (data.type != AttackType::grab) {
    voices.play(self.own[Role::impact], data.knocks_down ? Cue::heavy_hit : Cue::light_hit,
                self.centre);
  } else if (self.stance != Stance::air && self.stance != Stance::down) {
    sound_action(side, Action::throw_suffer, voices);
    if (self.others_action != Action::throw_suffer)
      sound_action(other(side), Action::throw_hit, voices);
  }
}

void GeneratorRules::update(const State& state, Side side, Voices& voices) {
  const Fighter& fighter = state.fighters[side];
  const Box body = look_at(state, side);
  Follower& self = sides_[side];
  FighterVoices& own = self.own;
  if (std::exchange(self.last_bottom, body.bottom) != body.bottom && body.bottom >= floor_y)
    voices.play(own[Role::impact], cue_of(Action::landing), self.centre);
  const bool pushes_wall =
      (body.left == 0 && fighter.vx < 0) || (body.right == stage_width && fighter.vx > 0);
  if (pushes_wall && voices.is_idle(own[Role::border]))
    voices.play(own[Role::border], Cue::border, top_corner(body.left == 0));
  if (fighter.hp < FighterVoices::low_hp && !std::exchange(self.heart_has_beaten, true))
    voices.play(own[Role::heart], Cue::heartbeat, top_corner(side == Side::p1));
  own.follow_energy(fighter, top_corner(side == Side::p1), voices);
  own.follow_stance(fighter, self.centre, voices);
  sound_action(side, fighter.action, voices);
  follow_projectiles(side, voices);
}

void GeneratorRules::sound_action(Side side, Action action, Voices& voices) {
  Follower& self = sides_[side];
  if (action == Action::stand || action == Action::air) {
    self.last_move.reset();
    self.own.forget_crouch_and_walk();
  }
  switch (sounding_of(action)) {
    case Sounding::silent: break;
    case Sounding::move:
      if (std::exchange(self.last_move, action) != action)
        voices.play(self.own[Role::move], cue_of(action), self.centre);
      break;
    case Sounding::crouch:
      self.last_move.reset();
      self.own.crouch(self.centre, voices);
      break;
    case Sounding::walk: self.own.start_walking(action, self.centre, voices); break;
    case Sounding::fireball:
      if (self.last_move != action) sound_fireball(side, action, voices);
      break;
  }
}

// It stays silent through its start-up, until there is a projectile for it to follow.
void GeneratorRules::sound_fireball(Side side, Action action, Voices& voices) {
  Follower& self = sides_[side];
  auto& known = self.projectiles;
  for (const SoundSlot& slot : attacks_.slots(side)) {
    if (!slot.copy || std::ranges::count(known, std::optional(slot.copy->identifier)) > 0) continue;
    const auto free = std::ranges::find(known, std::optional<AttackIdentifier>()) - known.begin();
    known[free] = slot.copy->identifier;
    self.last_move = action;
    return voices.play(self.own.projectile(free), cue_of(action), self.centre);
  }
}

void GeneratorRules::follow_projectiles(Side side, Voices& voices) {
  Follower& self = sides_[side];
  for (int i = 0; i < FighterVoices::projectile_voices; ++i) {
    std::optional<AttackIdentifier>& followed = self.projectiles[i];
    if (!followed) continue;
    const Attack* attack = nullptr;
    for (const SoundSlot& slot : attacks_.slots(side)) {
      if (slot.copy && slot.copy->identifier == followed) attack = &slot.copy->attack;
    }
    if (attack == nullptr) {
      voices.stop(self.own.projectile(i));
      followed.reset();
      continue;
    }
    const Box box = attack->box(matchup_->characters[side][attack->action].attack);
    // Shifts, since halves round down here even below 0.
    voices.move(self.own.projectile(i),
                screen_point((box.left + box.right) >> 1, (box.top + box.bottom) >> 1));
  }
}

}  // namespace icebreaker

#include "simulator/sound/engine_rules.hpp"

namespace icebreaker {
namespace {

constexpr int listener_x = 350;

// Height plays no part, and everything is just behind the listener.
constexpr Bearing stage_point(int x) { return {x - listener_x, 4}; }

}  // namespace

EngineRules::EngineRules(const Matchup& matchup, const State& start, Voices& voices)
    : matchup_(&matchup),
      attacks_(AttackBook::of_lone_state(start, matchup)),
      own_{FighterVoices(Side::p1), FighterVoices(Side::p2)} {
  voices.play(music_voice, Cue::music, stage_point(listener_x));
}

void EngineRules::apply(const SoundedFrame& frame, Voices& voices) {
  // As they were when the frame began, but for those that it arms.
  PerSide<SoundSlots> slots{attacks_.slots(Side::p1), attacks_.slots(Side::p2)};
  attacks_.observe(frame.before, frame.present);
  for (const Contact& contact : frame.contacts) sound_contact(contact, voices);
  for (const FighterEvent& event : frame.events) {
    event.kind == FighterEvent::Kind::has_moved ? follow(event, slots[event.side], voices)
                                                : sound_action(event, slots[event.side], voices);
  }
}

void EngineRules::sound_contact(const Contact& contact, Voices& voices) const {
  const AttackData& data = matchup_->characters[contact.attacker][contact.move].attack;
  const bool is_guarded = contact.outcome == Contact::Outcome::guarded;
  if (!is_guarded && data.type == AttackType::grab) return;
  voices.play(own_[other(contact.attacker)][Role::impact],
              is_guarded         ? Cue::guard
              : data.knocks_down ? Cue::heavy_hit
                                 : Cue::light_hit,
              stage_point(contact.victim.x));
}

void EngineRules::sound_action(const FighterEvent& event, SoundSlots& slots, Voices& voices) {
  const auto& [kind, side, action, fighter] = event;
  FighterVoices& own = own_[side];
  const Bearing place = stage_point(fighter.x);
  if (kind == FighterEvent::Kind::starts && action != fighter.action) {
    for (int slot = 0; slot < std::ssize(slots); ++slot) {
      if (!slots[slot].copy) voices.stop(own.projectile(slot));
    }
  }
  if (action == Action::landing) voices.play(own[Role::impact], cue_of(action), place);
  switch (sounding_of(action)) {
    case Sounding::silent: break;
    case Sounding::move: voices.play(own[Role::move], cue_of(action), place); break;
    case Sounding::crouch: own.crouch(place, voices); break;
    case Sounding::walk: own.start_walking(action, place, voices); break;
    case Sounding::fireball:
      const auto slot = std::ranges::find(slots, false, &SoundSlot::armed) - slots.begin();
      if (slot == std::ssize(slots)) break;
      slots[slot].armed = true;
      projectile_x_[side][slot] = fighter.x;
      voices.play(own.projectile(slot), cue_of(action), place);
  }
}

void EngineRules::follow(const FighterEvent& event, const SoundSlots& slots, Voices& voices) {
  const auto& [kind, side, action, fighter] = event;
  FighterVoices& own = own_[side];
  const Box body = fighter.body(matchup_->characters[side]);
  const Bearing own_end = stage_point(side == Side::p1 ? 0 : stage_width);
  own.follow_energy(fighter, own_end, voices);
  if ((body.left < 0 || body.right > stage_width) && voices.is_idle(own[Role::border]))
    voices.play(own[Role::border], Cue::border, stage_point(body.left < 0 ? 0 : stage_width));
  if (matchup_->knockouts && fighter.hp < FighterVoices::low_hp && voices.is_idle(own[Role::heart]))
    voices.play(own[Role::heart], Cue::heartbeat, own_end);
  own.follow_stance(fighter, stage_point(fighter.x), voices);
  for (int slot = 0; slot < std::ssize(slots); ++slot) {
    if (!slots[slot].armed) continue;
    const SoundSlot& now = attacks_.slots(side)[slot];
    if (!now.armed) voices.stop(own.projectile(slot));
    if (!now.copy) continue;
    const Attack& attack = now.copy->attack;
    const int speed = matchup_->characters[side][attack.action].attack.speed_x;
    voices.move(own.projectile(slot),
                stage_point(projectile_x_[side][slot] += attack.flies_left ? -speed : speed));
  }
}

}  // namespace icebreaker

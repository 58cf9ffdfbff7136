#include "harness/game/sound/sound_rules.hpp"
#include "simulator/contact.hpp"

namespace icebreaker {
namespace {

constexpr int listener_x = 350;

// Height plays no part, and everything is just behind the listener.
constexpr Bearing stage_point(int x) { return {x - listener_x, 4}; }

class EngineRules : public SoundRules {
 public:
  EngineRules(const Matchup& matchup, const State& start, Mixer& mixer)
      : matchup_(matchup),
        mixer_(mixer),
        state_(start),
        attacks_(AttackBook::of_lone_state(start, matchup)),
        voices_{{mixer, Side::p1}, {mixer, Side::p2}} {
    mixer.play(music_voice, Cue::music, stage_point(listener_x), Mixer::Repeat::looped);
  }

  // A state does not say what has happened within its frame, so that is played again.
  void apply(const State& present) override {
    step(state_, matchup_, last_keys(present), contacts_, events_);
    slots_ = {attacks_.slots(Side::p1), attacks_.slots(Side::p2)};
    attacks_.observe(present);
    for (const Contact& contact : contacts_) sound_contact(contact);
    for (const FighterEvent& event : events_) {
      event.kind == FighterEvent::Kind::has_moved ? follow(event.side, event.fighter)
                                                  : sound_action(event);
    }
  }

 private:
  void sound_contact(const Contact& contact) {
    const AttackData& data = matchup_.characters[contact.attacker][contact.move].attack;
    const bool is_guarded = contact.outcome == Contact::Outcome::guarded;
    if (!is_guarded && data.type == AttackType::grab) return;
    mixer_.play(voices_[other(contact.attacker)].impact,
                is_guarded         ? Cue::guard
                : data.knocks_down ? Cue::heavy_hit
                                   : Cue::light_hit,
                stage_point(contact.victim.x));
  }

  void sound_action(const FighterEvent& event) {
    const auto& [kind, side, action, fighter] = event;
    FighterVoices& voices = voices_[side];
    const Bearing place = stage_point(fighter.x);
    if (kind == FighterEvent::Kind::starts && action != fighter.action) {
      for (int slot = 0; slot < std::ssize(slots_[side]); ++slot) {
        if (!slots_[side][slot].copy) mixer_.stop(voices.first_projectile + slot);
      }
    }
    if (action == Action::landing) mixer_.play(voices.impact, cue_of(action), place);
    switch (sounding_of(action)) {
      case Sounding::silent: break;
      case Sounding::move: mixer_.play(voices.move, cue_of(action), place); break;
      case Sounding::crouch: voices.crouch(place); break;
      case Sounding::walk: voices.start_walking(action, place); break;
      case Sounding::fireball: arm_a_slot(side, action, fighter.x); break;
    }
  }

  void arm_a_slot(Side side, Action action, int x) {
    SoundSlots& slots = slots_[side];
    const auto slot = std::ranges::find(slots, false, &SoundSlot::armed) - slots.begin();
    if (slot == std::ssize(slots)) return;
    slots[slot].armed = true;
    projectile_x_[side][slot] = x;
    mixer_.play(voices_[side].first_projectile + static_cast<int>(slot), cue_of(action),
                stage_point(x), Mixer::Repeat::looped);
  }

  void follow(Side side, const Fighter& fighter) {
    FighterVoices& voices = voices_[side];
    const Box body = fighter.body(matchup_.characters[side]);
    const Bearing own_end = stage_point(side == Side::p1 ? 0 : stage_width);
    voices.follow_energy(fighter, own_end);
    if ((body.left < 0 || body.right > stage_width) && mixer_.is_idle(voices.border))
      mixer_.play(voices.border, Cue::border, stage_point(body.left < 0 ? 0 : stage_width));
    if (matchup_.knockouts && fighter.hp < FighterVoices::low_hp && mixer_.is_idle(voices.heart))
      mixer_.play(voices.heart, Cue::heartbeat, own_end);
    voices.follow_stance(fighter, stage_point(fighter.x));
    for (int slot = 0; slot < std::ssize(slots_[side]); ++slot) {
      if (!slots_[side][slot].armed) continue;
      const SoundSlot& now = attacks_.slots(side)[slot];
      if (!now.armed) mixer_.stop(voices.first_projectile + slot);
      if (!now.copy) continue;
      const Attack& attack = now.copy->attack;
      const int speed = matchup_.characters[side][attack.action].attack.speed_x;
      mixer_.move(voices.first_projectile + slot,
                  stage_point(projectile_x_[side][slot] += attack.flies_left ? -speed : speed));
    }
  }

  const Matchup& matchup_;
  Mixer& mixer_;
  State state_;
  AttackBook attacks_;
  PerSide<FighterVoices> voices_;
  PerSide<SoundSlots>
      slots_;  // As they were when the frame began, but for those that it has armed.
  PerSide<std::array<int, 3>> projectile_x_{};
  std::vector<Contact> contacts_;
  std::vector<FighterEvent> events_;
};

}  // namespace

std::unique_ptr<SoundRules> engine_rules(const Matchup& matchup, const State& start, Mixer& mixer) {
  return std::make_unique<EngineRules>(matchup, start, mixer);
}

}  // namespace icebreaker

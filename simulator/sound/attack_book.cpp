#include "simulator/sound/attack_book.hpp"

#include <cinttypes>
#include <cstdio>
#include <utility>

#include "simulator/step.hpp"

namespace icebreaker {

AttackBook::AttackBook(const Matchup& matchup, std::uint64_t seed)
    : matchup_(&matchup), random_(seed) {}

void AttackBook::observe(const PerSide<Fighter>& before, const State& state) {
  for (const Side side : both_sides) {
    arm_a_slot(before[side], state, side);
    follow_melee(before[side], state, side);
  }
  follow_projectiles(state);
  for (const Side side : both_sides) move_copies(side);
}

AttackBook AttackBook::of_lone_state(const State& state, const Matchup& matchup) {
  AttackBook book(matchup, 0);
  const auto named = [&](const Attack& attack, bool faces_left) {
    const int kind = 2 * index_of(attack.action) + static_cast<int>(attack.owner());
    book.random_ = Random(derive_seed(state.frame - attack.age, kind));
    return NamedAttack{attack, book.new_identifier(), faces_left};
  };
  for (const Side side : both_sides) {
    const Fighter& fighter = state.fighters[side];
    if (fighter.attack) book.melee_[side] = named(*fighter.attack, !fighter.facing_right);
  }
  for (const Attack& projectile : state.projectiles)
    book.projectiles_.push_back(named(projectile, projectile.flies_left));
  return book;
}

const AttackData& AttackBook::data_of(const Attack& attack) const {
  return matchup_->characters[attack.owner()][attack.action].attack;
}

Attack AttackBook::a_frame_later(Attack projectile) const {
  const AttackData& data = data_of(projectile);
  projectile.left += projectile.flies_left ? -data.speed_x : data.speed_x;
  projectile.top += data.speed_y;
  ++projectile.age;
  return projectile;
}

std::string AttackIdentifier::text() const {
  std::string text(36, ' ');
  static_cast<void>(std::snprintf(
      text.data(), text.size() + 1,
      "%08" PRIx64 "-%04" PRIx64 "-4%03" PRIx64 "-%04" PRIx64 "-%012" PRIx64, high >> 32,
      high >> 16 & 0xffff, high & 0xfff, 0x8000 | low >> 50, low & 0xffff'ffff'ffff));
  return text;
}

void AttackBook::arm_a_slot(const Fighter& before, const State& state, Side side) {
  const std::optional<Action> started = action_started_by(
      state.fighters[side].keys.previous, before, matchup_->characters[side], state.frame - 1);
  if (!started || !is_fireball(*started)) return;
  auto* slot = std::ranges::find(slots_[side], false, &SoundSlot::armed);
  if (slot != slots_[side].end()) slot->armed = true;
}

void AttackBook::follow_melee(const Fighter& before, const State& state, Side side) {
  const std::optional<Attack>& attack = state.fighters[side].attack;
  std::optional<NamedAttack>& named = melee_[side];
  if (!attack) return named.reset();
  const AttackIdentifier identifier =
      named && attack->age > 0 ? named->identifier : new_identifier();
  // A fighter turns only after its box has been placed.
  named = {*attack, identifier, !before.facing_right};
}

// They keep their order, so one that is not next in the list is gone, and the rest are new.
void AttackBook::follow_projectiles(const State& state) {
  const Attack* next = state.projectiles.begin();
  std::size_t kept = 0;
  for (NamedAttack known : projectiles_) {
    known.attack = a_frame_later(known.attack);
    if (next != state.projectiles.end() && *next == known.attack) {
      projectiles_[kept++] = known;
      ++next;
      continue;
    }
    if (known.attack.age > data_of(known.attack).active) continue;
    for (SoundSlot& slot : slots_[known.attack.owner()]) {
      if (slot.copy && slot.copy->identifier == known.identifier) slot.real_one_hit = true;
    }
  }
  projectiles_.resize(kept);
  for (const Attack& fired : std::span(next, state.projectiles.end())) {
    projectiles_.push_back({fired, new_identifier(), fired.flies_left});
    auto& slots = slots_[fired.owner()];
    auto* slot = std::ranges::find_if(slots, [](const SoundSlot& each) { return !each.copy; });
    if (slot != slots.end()) *slot = {projectiles_.back(), slot->armed, slot->armed};
  }
}

void AttackBook::move_copies(Side side) {
  for (SoundSlot& slot : slots_[side]) {
    if (!slot.armed || !slot.copy) continue;
    Attack& copy = slot.copy->attack;
    copy = a_frame_later(copy);
    if (slot.real_one_hit || copy.age > data_of(copy).active) slot = {};
  }
}

}  // namespace icebreaker

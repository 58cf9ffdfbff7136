// What the official engine knows of attacks beyond the fight itself: an identifier for each, and
// the three copies of projectiles that it keeps for their sounds. Its protocol shows both.
#pragma once

#include <vector>

#include "simulator/random.hpp"
#include "simulator/state.hpp"

namespace icebreaker {

// The actions that arm a sound slot, whatever the character's data makes of them.
constexpr bool is_fireball(Action action) {
  return action == Action::stand_d_df_fa || action == Action::stand_d_df_fb ||
         action == Action::air_d_df_fa || action == Action::air_d_df_fb ||
         action == Action::stand_d_df_fc;
}

struct AttackIdentifier {
  // In the form of a random UUID.
  [[nodiscard]] std::string text() const;
  bool operator==(const AttackIdentifier&) const = default;

  std::uint64_t high = 0;
  std::uint64_t low = 0;
};

struct NamedAttack {
  Attack attack;
  AttackIdentifier identifier;
  bool faces_left = false;  // Its owner did, when its box was last placed.
};

struct SoundSlot {
  std::optional<NamedAttack> copy;
  bool armed = false;
  bool copied_live = false;  // The slot was armed when the copy was made.
  bool real_one_hit = false;
};

using SoundSlots = std::array<SoundSlot, 3>;

// For one round. The matchup must outlive it.
class AttackBook {
 public:
  AttackBook(const Matchup& matchup, std::uint64_t seed);

  // Takes the state after each frame, and the fighters as they were before it.
  void observe(const PerSide<Fighter>& before, const State& state);
  // In place of that, for a state whose past is unknown. Its sound slots are empty, and an
  // identifier depends only on whose attack it is, its action and the frame on which it began.
  static AttackBook of_lone_state(const State& state, const Matchup& matchup);

  [[nodiscard]] const std::optional<NamedAttack>& melee(Side side) const { return melee_[side]; }
  [[nodiscard]] const std::vector<NamedAttack>& projectiles() const { return projectiles_; }
  [[nodiscard]] const SoundSlots& slots(Side side) const { return slots_[side]; }

 private:
  [[nodiscard]] const AttackData& data_of(const Attack& attack) const;
  [[nodiscard]] Attack a_frame_later(Attack projectile) const;
  AttackIdentifier new_identifier() { return {random_.next(), random_.next()}; }
  void arm_a_slot(const Fighter& before, const State& state, Side side);
  void follow_melee(const Fighter& before, const State& state, Side side);
  void follow_projectiles(const State& state);
  void move_copies(Side side);

  const Matchup* matchup_;
  Random random_;
  PerSide<std::optional<NamedAttack>> melee_;
  std::vector<NamedAttack> projectiles_;
  PerSide<SoundSlots> slots_;
};

}  // namespace icebreaker

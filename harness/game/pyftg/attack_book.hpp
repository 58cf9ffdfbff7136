// What the protocol shows of attacks beyond the fight itself: an identifier for each, and the three
// copies of projectiles that the official engine keeps for their sounds.
#pragma once

#include <vector>

#include "simulator/random.hpp"
#include "simulator/state.hpp"

namespace icebreaker::pyftg {

struct NamedAttack {
  Attack attack;
  std::string identifier;
  bool faces_left = false;  // Its owner did, when its box was last placed.
};

struct SoundSlot {
  std::optional<NamedAttack> copy;
  bool armed = false;
  bool copied_live = false;  // The slot was armed when the copy was made.
  bool real_one_hit = false;
};

// For one round. The matchup must outlive it.
class AttackBook {
 public:
  AttackBook(const Matchup& matchup, std::uint64_t seed);

  // Takes the state after each frame.
  void observe(const State& state);
  // In place of that, for a state whose past is unknown. Its sound slots are empty, and an
  // identifier depends only on whose attack it is, its action and the frame on which it began.
  static AttackBook of_lone_state(const State& state, const Matchup& matchup);

  [[nodiscard]] const std::optional<NamedAttack>& melee(Side side) const { return melee_[side]; }
  [[nodiscard]] const std::vector<NamedAttack>& projectiles() const { return projectiles_; }
  [[nodiscard]] const std::array<SoundSlot, 3>& slots(Side side) const { return slots_[side]; }

 private:
  [[nodiscard]] const AttackData& data_of(const Attack& attack) const;
  [[nodiscard]] Attack a_frame_later(Attack projectile) const;
  std::string new_identifier();
  void arm_a_slot(const State& state, Side side);
  void follow_melee(const State& state, Side side);
  void follow_projectiles(const State& state);
  void move_copies(Side side);

  const Matchup& matchup_;
  Random random_;
  PerSide<Fighter> previous_;
  PerSide<std::optional<NamedAttack>> melee_;
  std::vector<NamedAttack> projectiles_;
  PerSide<std::array<SoundSlot, 3>> slots_;
};

}  // namespace icebreaker::pyftg

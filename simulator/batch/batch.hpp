// Thirty-two independent games, stepped at once. Every result equals the scalar step's.
#pragma once

#include "simulator/batch/instruction_set.hpp"
#include "simulator/batch/lanes.hpp"

namespace icebreaker {

// A matchup laid out for batches. It never changes, so threads may share it.
class BatchRules {
 public:
  explicit BatchRules(Matchup matchup, InstructionSet set = best_instruction_set());

  [[nodiscard]] const Matchup& matchup() const { return matchup_; }
  // `scalar` if the characters' numbers are too large for 16-bit lanes.
  [[nodiscard]] InstructionSet instruction_set() const { return set_; }

  // For the batch's own code. There are no kernels for the scalar set.
  [[nodiscard]] const lanes::Kernels* kernels() const { return kernels_; }
  [[nodiscard]] const PerSide<lanes::CharacterTables>& tables() const { return tables_; }

 private:
  PerSide<lanes::CharacterTables> tables_;
  Matchup matchup_;
  InstructionSet set_;
  const lanes::Kernels* kernels_;
};

// A game whose round is over stays as it ended. When a game outgrows the lanes (10,000 HP, say, or
// 17 projectiles), the batch goes on with the scalar step, and instruction_set() says so.
// Only the constructors allocate, so keep batches and assign one to another.
class Batch {
 public:
  static constexpr int size = lanes::width;

  // Every game is at the opening of a round. The rules must outlive the batch.
  explicit Batch(const BatchRules& rules);
  Batch(const Batch& batch);
  Batch& operator=(const Batch& batch);
  ~Batch() = default;

  // Puts every game in this state, with fresh pilots of a different seed each.
  void fill(const State& state, std::uint64_t seed);
  void set(int game, const State& state, const PerSide<Pilot>& pilots = {});
  void set_pilot(int game, Side side, const Pilot& pilot);
  [[nodiscard]] State state(int game) const;
  [[nodiscard]] PerSide<Pilot> pilots(int game) const;

  // One frame, with each game's own keys.
  void step(std::span<const PerSide<Key>, size> keys);
  // As icebreaker::play, for each game.
  void play(const PerSide<Strategy>& strategies, int frames);

  // One field of every game, far cheaper than state().
  using Values = std::array<int, size>;
  [[nodiscard]] Values frames() const;
  [[nodiscard]] Values hp(Side side) const;
  [[nodiscard]] Values energy(Side side) const;
  [[nodiscard]] Values combo(Side side) const;
  [[nodiscard]] Values centre_x(Side side) const;
  [[nodiscard]] Values frames_without_control(Side side) const;  // 0 with control.

  [[nodiscard]] InstructionSet instruction_set() const {
    return in_lanes_ ? rules_->instruction_set() : InstructionSet::scalar;
  }

 private:
  void leave_lanes();
  // Returns the first game that is left for the scalar step.
  int run_kernel(const PerSide<Strategy>* strategies, const PerSide<lanes::Column>* keys,
                 int frames);
  template <class FromLanes, class FromState>
  Values gather(FromLanes from_lanes, FromState from_state) const;

  lanes::Block block_{};
  lanes::Pilots pilots_{};
  std::vector<State> states_;  // In use only outside the lanes.
  const BatchRules* rules_;
  bool in_lanes_ = false;
};

}  // namespace icebreaker

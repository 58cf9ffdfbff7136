// Steps many packed games at once, each for a few frames of its own.
#pragma once

#include <vector>

#include "simulator/batch/instruction_set.hpp"
#include "simulator/packed/packed_game.hpp"

namespace icebreaker {

// A matchup that fits_lanes(), as legs read it.
struct PackedRules {
  // The matchup must outlive this.
  explicit PackedRules(const Matchup& played)
      : matchup(played),
        rule_set(played.rules),
        rows{lanes::rows_for(played.characters.p1), lanes::rows_for(played.characters.p2)} {}

  const Matchup& matchup;
  RuleSet rule_set;
  PerSide<lanes::CharacterRows> rows;
};

// A side that holds one lever, as its fighter has it, and presses no button.
struct Holding {
  static constexpr std::int16_t nobody = -1;

  std::int16_t side = nobody;
  std::int16_t lever = lever::neutral;
};

// Some frames of one game. The end of the round does not stop it.
struct Leg {
  static constexpr int most_frames = 15;

  const PackedRules* rules;
  const PackedGame* from;
  // It may be `from`. If the game outgrows the lanes, only its frame is written, as `outgrown`.
  PackedGame* to;
  const PerSide<Key>* keys;  // For each frame.
  int frames;
  Holding holding;  // In place of that side's keys. It spoils its key history.
  void* owner;      // The caller's own.
};

inline constexpr int outgrown = -1;

// One frame of a leg, on a state.
void step_leg(State& state, const Matchup& matchup, PerSide<Key> keys, Holding holding);
// By the scalar step. This is the reference for LegQueue.
void play_alone(const Leg& leg);

// Legs wait here until enough of about their length can fill a vector. For one thread.
class LegQueue {
 public:
  struct Kernel {
    int width;
    // They have the same rule set. Returns a bit for each that it has left unplayed, since some
    // game would not have fitted.
    unsigned (*play)(std::span<const Leg> legs);
  };
  static constexpr int widest = 16;

  explicit LegQueue(InstructionSet set = best_instruction_set());

  [[nodiscard]] bool has_lanes() const { return kernel_ != nullptr; }
  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool can_fill_a_vector() const { return full_queues_ != 0; }

  void add(const Leg& leg) {
    const int number =
        static_cast<int>(leg.rules->rule_set) * length_classes + class_of[leg.frames];
    std::vector<Leg>& queue = queues_[number];
    if (counts_[number] == std::ssize(queue)) [[unlikely]]
      queue.resize(2 * queue.size() + widest);
    queue[counts_[number]++] = leg;
    full_queues_ |= (counts_[number] >= width_ ? 1U : 0U) << number;
    ++size_;
  }
  // Plays up to a vector's worth, the latest first. Returns their owners, until the next call.
  std::span<void* const> play_some();

 private:
  static constexpr int length_classes = 4;
  static constexpr std::array<std::uint8_t, Leg::most_frames + 1> class_of{0, 0, 1, 1, 1, 2, 2, 2,
                                                                           2, 2, 2, 3, 3, 3, 3, 3};
  static constexpr int queue_count = all_rule_sets.size() * length_classes;

  const Kernel* kernel_;
  int width_;
  int size_ = 0;
  unsigned full_queues_ = 0;  // A bit for each.
  std::array<int, queue_count> counts_{};
  std::array<std::vector<Leg>, queue_count> queues_;
  std::array<void*, widest> owners_{};
};

}  // namespace icebreaker

// The latest frames of a round in the lanes' layout: its present, and its delay line.
#pragma once

#include "agents/agent.hpp"
#include "harness/base/support/prefetch.hpp"
#include "simulator/packed/legs.hpp"

namespace icebreaker {

class PackedPast {
 public:
  // The rules and the keys must outlive this. `keys` has those of every frame from `first_frame`
  // on.
  PackedPast(const PackedRules& rules, std::vector<PerSide<Key>>& keys, int first_frame)
      : rules_(rules), keys_(keys), first_frame_(first_frame) {}

  // Plays the keys so far from this state. False if the frames that it keeps do not all fit.
  [[nodiscard]] bool catch_up(State start);

  [[nodiscard]] const PackedRules& rules() const { return rules_; }
  [[nodiscard]] int frame() const { return frame_; }
  // For the present, and the hidden_frames before it.
  [[nodiscard]] const PackedGame& at(int frame) const { return ring_[slot(frame)]; }
  [[nodiscard]] const PackedGame& present() const { return at(frame_); }
  // Those of this frame and the later ones, until the next step.
  [[nodiscard]] const PerSide<Key>* keys_from(int frame) const {
    return &keys_[frame - first_frame_];
  }

  // Once the leg has been played, the next frame is the present.
  Leg step(PerSide<Key> keys, void* owner) {
    keys_.push_back(keys);
    return next_leg(&keys_.back(), owner);
  }

  // The part that most games use.
  void prefetch_frame(int frame) const {
    constexpr std::size_t usual_bytes = 176;
    prefetch_start<usual_bytes>(at(frame));
  }

 private:
  static constexpr unsigned length = hidden_frames + 2;
  static constexpr unsigned slot(int frame) { return static_cast<unsigned>(frame) % length; }

  Leg next_leg(const PerSide<Key>* keys, void* owner = nullptr) {
    ++frame_;
    return {&rules_, &at(frame_ - 1), &ring_[slot(frame_)], keys, 1, {}, owner};
  }

  const PackedRules& rules_;
  std::vector<PerSide<Key>>& keys_;
  int first_frame_;
  int frame_ = 0;
  alignas(64) std::array<PackedGame, length> ring_{};
};

}  // namespace icebreaker

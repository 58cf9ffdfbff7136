#pragma once

#include "harness/game/referee/seat.hpp"

namespace icebreaker {

// Presses these keys, one a frame through all the rounds, and then nothing.
class RecordedSeat : public Seat {
 public:
  explicit RecordedSeat(std::vector<Key> keys = {}) : keys_(std::move(keys)) {}

  void announce(const Announcement& announcement) override {
    if (announcement.present != nullptr) ++played_;
  }
  Answer answer() override { return {played_ < keys_.size() ? keys_[played_] : key::none}; }

 private:
  std::vector<Key> keys_;
  std::size_t played_ = 0;
};

}  // namespace icebreaker

// The one round loop, a frame at a time. The referee runs it to the end, and an environment from
// one decision to the next. A new way to play is a new Seat.
#pragma once

#include <memory>

#include "harness/game/referee/delay_line.hpp"
#include "harness/game/referee/game_result.hpp"

namespace icebreaker {

// The matchup, the seats and the records must outlive it. Every call may throw SeatFault.
class Round {
 public:
  struct Setup {
    int number = 1;
    // If set, both fighters move at random for up to a second, whatever they answer.
    std::optional<std::uint64_t> opening_seed;
    // What it adds to. Either may be null.
    Replay* replay = nullptr;
    GameResult* result = nullptr;
    Onlooker* onlooker = nullptr;
    // For playing a round again: these come first, whatever the seats answer.
    std::span<const PerSide<Key>> forced_keys;
    // In place of the opening state. Its frame is not 0, which players would take for the break.
    const State* start = nullptr;
    SoundGenerator* generator = nullptr;
  };

  // Plays the break, up to the announcement whose answers are the first frame's keys.
  Round(const Matchup& matchup, PerSide<Seat*> seats, const Setup& setup);
  Round(const Round&) = delete;
  Round& operator=(const Round&) = delete;

  // Takes the seats' answers, plays a frame and announces it. The last one ends the seats' round.
  void step() { play(take_answers()); }
  // The same, with these keys whatever the seats answer.
  void step(PerSide<Key> keys) {
    take_answers();
    play(keys);
  }
  // For those who step many rounds in turn: call it a few turns ahead.
  void prefetch_step() const {
    prefetch(state_.fighters);
    delay_.prefetch_push();
  }

  [[nodiscard]] bool over() const { return round_over(state_, matchup_); }
  [[nodiscard]] const State& present() const { return state_; }

 private:
  void begin_at(const State& start);
  void play(PerSide<Key> keys);
  void announce(const Announcement& announcement);
  PerSide<Key> take_answers();
  void write_down(Side side, const Answer& answer) const;
  void write_down_result() const;
  void finish();

  const Matchup& matchup_;
  PerSide<Seat*> seats_;
  Setup setup_;
  std::vector<PerSide<Key>> opening_;
  int first_frame_ = 0;
  std::unique_ptr<StyleTracker> style_;
  std::vector<Contact> contacts_;  // Of the last frame, for the onlooker.
  State state_;
  DelayLine delay_;
};

}  // namespace icebreaker

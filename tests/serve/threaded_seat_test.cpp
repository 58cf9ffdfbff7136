#include "harness/jobs/serve/threaded_seat.hpp"

#include <gtest/gtest.h>

#include <future>

#include "harness/game/referee/round.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

// It presses A, but thinks about the fifth frame, or the first after it, until it is released.
class GatedSeat : public Seat {
 public:
  void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side /*side*/,
                  std::uint64_t /*seed*/) override {
    starter = std::this_thread::get_id();
  }
  void announce(const Announcement& announcement) override {
    miss(announcement);
    if (frames.size() < 5 || std::exchange(has_waited_, true)) return;
    is_waiting = true;
    release.get_future().wait();
    if (fails) throw SeatFault({Side::p1, Rule::runs, "hung"});
  }
  void miss(const Announcement& announcement) override {
    if (announcement.present != nullptr) frames.push_back(announcement.present->frame);
  }
  Answer answer() override { return {has_waited_ ? key::b : key::a}; }
  void end_round(const RoundResult& /*result*/) override {}
  void end_game() override {}

  std::thread::id starter;
  std::vector<int> frames;
  std::atomic<bool> is_waiting = false;
  std::promise<void> release;
  bool fails = false;

 private:
  bool has_waited_ = false;
};

class Threaded : public testing::Test {
 protected:
  void SetUp() override {
    seat_.begin_game(game_data_for(matchup_, {}), matchup_, Side::p1, 1);
    while (!gated_->is_waiting) static_cast<void>(play_a_frame());
  }

  Answer play_a_frame() {
    ++state_.frame;
    seat_.announce({DelayLine::nothing(), &state_});
    return seat_.answer();
  }

  Matchup matchup_ = short_rounds(mirror(), 1'000'000);
  State state_ = opening_state(matchup_);
  std::shared_ptr<GatedSeat> gated_ = std::make_shared<GatedSeat>();
  ThreadedSeat seat_{gated_};
};

TEST_F(Threaded, ASlowSeatHoldsItsKeyAndIsToldOfEveryFrameThatItMissed) {
  for (int frame = 0; frame < 10; ++frame) {
    const Answer answer = play_a_frame();
    EXPECT_EQ(std::pair(answer.key, answer.missed), std::pair(key::a, true));
  }
  gated_->release.set_value();
  while (play_a_frame().missed) {
  }
  EXPECT_EQ(seat_.answer().key, key::b);
  seat_.end_game();
  ASSERT_EQ(std::ssize(gated_->frames), state_.frame);
  for (int frame = 0; frame < state_.frame; ++frame) EXPECT_EQ(gated_->frames[frame], frame + 1);
}

TEST_F(Threaded, AFaultInItsLastThoughtIsNotLost) {
  gated_->fails = true;
  seat_.end_round({});
  gated_->release.set_value();
  EXPECT_THROW(seat_.end_game(), SeatFault);
}

TEST_F(Threaded, ItsProcessIsStartedByAThreadThatOutlivesTheGame) {
  gated_->release.set_value();
  EXPECT_EQ(gated_->starter, std::this_thread::get_id());
}

}  // namespace
}  // namespace icebreaker

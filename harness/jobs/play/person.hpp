// The person at the page, as the referee meets them: a seat for their keys, and a screen.
#pragma once

#include "harness/jobs/play/page_connection.hpp"
#include "harness/jobs/play/page_media.hpp"
#include "harness/jobs/serve/threaded_seat.hpp"

namespace icebreaker {

// Giving up is a fault, unless the game has already been decided.
class PersonSeat : public Seat {
 public:
  explicit PersonSeat(PageConnection& page) : page_(page) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void begin_round() override { ++round_; }
  void announce(const Announcement& announcement) override;
  Answer answer() override;
  void end_round(const RoundResult& result) override;
  void end_game() override {}

 private:
  PageConnection& page_;
  Matchup matchup_;
  Side side_ = Side::p1;
  int round_ = 0;
  bool is_game_over_ = false;
};

// As in the official game, a person sees each frame with no delay.
class PersonScreen : public Onlooker {
 public:
  // All that is referred to must outlive the screen.
  struct Setup {
    PageConnection& page;
    const Matchup& matchup;
    Side side;  // The person's.
    PageMedia& media;
    const ThreadedSeat& bot;
    std::function<void()> after_round;
  };
  explicit PersonScreen(Setup setup) : setup_(std::move(setup)) {}

  void begin_round(int number) override;
  void see(const State& present, std::span<const Contact> contacts) override;
  void end_round(const RoundResult& /*result*/) override { setup_.after_round(); }

 private:
  Setup setup_;
  int round_ = 0;
  PerSide<int> score_{};
  Fighter person_;  // Before the frame.
  std::vector<int> numbers_;
};

}  // namespace icebreaker

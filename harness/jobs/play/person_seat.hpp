#pragma once

#include "harness/game/referee/seat.hpp"
#include "harness/jobs/play/page_connection.hpp"

namespace icebreaker {

// A person at the page. As in the official game, a person sees each frame with no delay, so this
// must also be the game's onlooker. Giving up is a fault.
class PersonSeat : public Seat {
 public:
  // The page and the matchup must outlive this.
  PersonSeat(PageConnection& page, const Matchup& matchup, Side side,
             std::function<void()> after_round)
      : page_(page), screen_(page, matchup, std::move(after_round)), side_(side) {}

  Onlooker& screen() { return screen_; }

  void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side /*side*/,
                  std::uint64_t /*seed*/) override {}
  void announce(const Announcement& /*announcement*/) override {}
  Answer answer() override;
  void end_round(const RoundResult& result) override;
  void end_game() override {}

 private:
  class Screen : public Onlooker {
   public:
    Screen(PageConnection& page, const Matchup& matchup, std::function<void()> after_round)
        : page_(page), matchup_(matchup), after_round_(std::move(after_round)) {}

    void begin_round(int number) override;
    void see(const State& present, std::span<const Contact> contacts) override;
    void end_round(const RoundResult& /*result*/) override { after_round_(); }

   private:
    PageConnection& page_;
    const Matchup& matchup_;
    std::function<void()> after_round_;
    int round_ = 0;
    std::vector<int> numbers_;
  };

  PageConnection& page_;
  Screen screen_;
  Side side_;
};

}  // namespace icebreaker

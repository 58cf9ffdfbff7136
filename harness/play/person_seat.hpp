#pragma once

#include "harness/play/cabinet.hpp"
#include "harness/referee/seat.hpp"

namespace icebreaker {

// A person at the cabinet. As in the official game, a person sees each frame with no delay, so this
// must also be the game's onlooker. Giving up is a fault.
class PersonSeat : public Seat {
 public:
  // The cabinet and the matchup must outlive this.
  PersonSeat(Cabinet& cabinet, const Matchup& matchup, Side side, std::function<void()> after_round)
      : cabinet_(cabinet), screen_(cabinet, matchup, std::move(after_round)), side_(side) {}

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
    Screen(Cabinet& cabinet, const Matchup& matchup, std::function<void()> after_round)
        : cabinet_(cabinet), matchup_(matchup), after_round_(std::move(after_round)) {}

    void begin_round(int number) override;
    void see(const State& present, std::span<const Contact> contacts) override;
    void end_round(const RoundResult& /*result*/) override { after_round_(); }

   private:
    Cabinet& cabinet_;
    const Matchup& matchup_;
    std::function<void()> after_round_;
    int round_ = 0;
    std::vector<int> numbers_;
  };

  Cabinet& cabinet_;
  Screen screen_;
  Side side_;
};

}  // namespace icebreaker

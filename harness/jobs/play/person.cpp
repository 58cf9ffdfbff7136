#include "harness/jobs/play/person.hpp"

#include <utility>

#include "harness/jobs/play/move_guide.hpp"
#include "harness/runs/report/fight_data.hpp"

namespace icebreaker {

void PersonSeat::begin_game(const GameData& /*game*/, const Matchup& matchup, Side side,
                            std::uint64_t /*seed*/) {
  matchup_ = matchup;
  side_ = side;
}

void PersonSeat::announce(const Announcement& announcement) {
  is_game_over_ = round_ == matchup_.rounds && announcement.present != nullptr &&
                  round_over(*announcement.present, matchup_);
}

Answer PersonSeat::answer() {
  const std::optional<Key> key = page_.next_key();
  if (!key && !is_game_over_) throw SeatFault({side_, Rule::runs, "gave up"});
  return {key.value_or(key::none)};
}

// The last frame stays, so that the person can see who won.
void PersonSeat::end_round(const RoundResult& /*result*/) {
  constexpr int held_frames = 3 * frames_per_second / 2;
  for (int frame = 0; frame < held_frames; ++frame) answer();
}

void PersonScreen::begin_round(int number) {
  round_ = number;
  setup_.media.begin_round();
  see(opening_state(setup_.matchup), {});
}

void PersonScreen::see(const State& present, std::span<const Contact> contacts) {
  const Matchup& matchup = setup_.matchup;
  const int number = present.frame - 1;
  const bool is_last = round_over(present, matchup);
  if (const std::optional<Side> winner = result_of(present, matchup).winner(); is_last && winner)
    ++score_[*winner];
  describe_frame(present, matchup, numbers_);
  Json blows = Json::array();
  add_blows(blows, number, contacts, matchup);
  const Fighter before = std::exchange(person_, present.fighters[setup_.side]);
  Json message{
      {"kind", "frame"},
      {"round", round_},
      {"number", number},
      {"is_last", is_last},
      {"score", {score_.p1, score_.p2}},
      {"numbers", numbers_},
      {"blows", std::move(blows)},
      {"bot_missed", setup_.bot.frames_missed()},
      {"hint",
       number < 0 ? "" : why_no_move(before, person_, matchup.characters[setup_.side], number)}};
  setup_.media.add_to(message, present);
  setup_.page.show_frame(std::move(message));
}

}  // namespace icebreaker

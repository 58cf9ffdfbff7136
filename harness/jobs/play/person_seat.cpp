#include "harness/jobs/play/person_seat.hpp"

#include "harness/runs/report/fight_data.hpp"

namespace icebreaker {

Answer PersonSeat::answer() {
  const std::optional<Key> key = page_.next_key();
  if (!key) throw SeatFault({side_, Rule::runs, "gave up"});
  return {*key};
}

// The last frame stays, so that the person can see who won.
void PersonSeat::end_round(const RoundResult& /*result*/) {
  constexpr int held_frames = 3 * frames_per_second / 2;
  for (int frame = 0; frame < held_frames; ++frame) answer();
}

void PersonSeat::Screen::begin_round(int number) {
  round_ = number;
  see(opening_state(matchup_), {});
}

void PersonSeat::Screen::see(const State& present, std::span<const Contact> contacts) {
  describe_frame(present, matchup_, numbers_);
  Json blows = Json::array();
  add_blows(blows, present.frame - 1, contacts, matchup_);
  page_.show_frame({{"kind", "frame"},
                    {"round", round_},
                    {"number", present.frame - 1},
                    {"is_last", round_over(present, matchup_)},
                    {"numbers", numbers_},
                    {"blows", std::move(blows)}});
}

}  // namespace icebreaker

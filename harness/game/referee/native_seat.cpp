#include "harness/game/referee/native_seat.hpp"

#include "harness/base/support/crash.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {

template <class Call>
void NativeSeat::guarded(Call call) const {
  const Suspect suspect(description_);
  try {
    call();
  } catch (const std::exception& error) {
    throw SeatFault({side_, Rule::runs, concat("threw: ", error.what())});
  } catch (...) {
    throw SeatFault({side_, Rule::runs, "threw something that is no std::exception"});
  }
}

void NativeSeat::begin_game(const GameData& game, const Matchup& /*matchup*/, Side side,
                            std::uint64_t seed) {
  side_ = side;
  guarded([&] {
    agent_ = factory_(seed);
    agent_->initialize(game, side);
  });
}

void NativeSeat::announce(const Announcement& announcement) {
  guarded([&] {
    const std::optional<Deadline::Clock::time_point> start = announcement.answered_at;
    if (timing_ == Timing::on) timer_.start(start ? *start : Deadline::Clock::now());
    agent_->get_information(announcement.shown, announcement.in_control(side_));
    agent_->processing({});
    answer_.key = agent_->input();
    if (timing_ == Timing::on)
      answer_.thought = timer_.stop(announcement.answered_at.emplace(Deadline::Clock::now()));
  });
}

void NativeSeat::end_round(const RoundResult& result) {
  guarded([&] { agent_->round_end(result); });
}

void NativeSeat::end_game() {
  guarded([&] {
    agent_->close();
    agent_.reset();
  });
}

std::optional<MoveEstimates> NativeSeat::move_estimates() const {
  std::optional<MoveEstimates> estimates;
  guarded([&] { estimates = agent_->move_estimates(); });
  return estimates;
}

std::string NativeSeat::memory() const {
  std::string memory;
  guarded([&] { memory = agent_->memory(); });
  return memory;
}

void NativeSeat::recall(std::string_view memory) {
  guarded([&] { agent_->recall(memory); });
}

}  // namespace icebreaker

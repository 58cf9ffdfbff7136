#include "harness/pybots/python_seat.hpp"

#include "harness/pybots/kinds.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

// Java knows only that a call failed, and Python why.
template <class Call>
void PythonSeat::explaining(Call call) {
  try {
    call();
  } catch (const SeatFault&) {
    if (is_called_by_java_) host_->explain_loss();
    throw;
  }
}

void PythonSeat::begin_game(const GameData& game, const Matchup& matchup, Side side,
                            std::uint64_t seed) {
  host_ = std::make_unique<HostProcess>(setup_, matchup, side, seed);
  const std::string kind = string_in(host_->bot(), "kind");
  is_called_by_java_ = kind == "py4j";
  try {
    kind_ = is_called_by_java_ ? make_py4j_seat(*host_, ice_, side, matchup.rules)
            : kind == "pyftg"  ? make_pyftg_seat(*host_)
                               : make_function_seat(*host_);
  } catch (const InputError& error) {
    host_->fail(concat("cannot be seated: ", error.what()));
  }
  explaining([&] { kind_->begin_game(game, matchup, side, seed); });
}

void PythonSeat::begin_round() {
  explaining([&] { kind_->begin_round(); });
}

void PythonSeat::announce(const Announcement& announcement) {
  explaining([&] { kind_->announce(announcement); });
}

void PythonSeat::end_round(const RoundResult& result) {
  explaining([&] { kind_->end_round(result); });
}

void PythonSeat::end_game() {
  explaining([&] { kind_->end_game(); });
  host_->finish();
}

}  // namespace icebreaker

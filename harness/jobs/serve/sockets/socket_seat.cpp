#include "harness/jobs/serve/sockets/socket_seat.hpp"

#include <utility>

#include "simulator/error.hpp"

namespace icebreaker::pyftg {

void SocketSeat::begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side side,
                            std::uint64_t /*seed*/) {
  side_ = side;
  // The opponent's fault may have ended the last game while this player was thinking.
  if (!broadcast_.settings().real_time) await_answer();
  key_ = key::none;
  introduce_game();
}

void SocketSeat::announce(const Announcement& announcement) {
  in_break_ = announcement.present == nullptr;
  if (in_break_) return;
  missed_ = !take_answer();
  if (missed_) return;
  link_->send(broadcast_.processing(side_, announcement.in_control(side_)));
  owes_an_answer_ = true;
  waited_ = Timeout();
}

Answer SocketSeat::answer() {
  if (in_break_) return {key_};
  broadcast_.prepare_audio();
  await_answer();
  return {.key = key_, .missed = missed_};
}

void SocketSeat::end_round(const RoundResult& result) {
  link_->send(broadcast_.result(result, ++rounds_told_));
}

void SocketSeat::tell_remaining(std::span<const RoundResult> rounds) {
  introduce_game();
  while (rounds_told_ < std::ssize(rounds)) end_round(rounds[rounds_told_]);
}

bool SocketSeat::is_thinking() const { return owes_an_answer_ && link_->inbox().is_empty(); }

void SocketSeat::introduce_game() {
  if (!std::exchange(knows_the_game_, true)) link_->send(broadcast_.initialize());
}

void SocketSeat::await_answer() {
  const BroadcastSettings& settings = broadcast_.settings();
  const auto has_answered = [this] { return take_answer(); };
  const bool in_time = settings.real_time
                           ? network_.wait_until(broadcast_.frame_end(), has_answered) ||
                                 waited_.elapsed() < settings.patience
                           : network_.wait_for(settings.patience, has_answered);
  if (!in_time)
    fail(concat("gave no answer in ", std::chrono::duration<double>(settings.patience).count(),
                " s"));
}

// Returns whether it owes none any more.
bool SocketSeat::take_answer() {
  if (!owes_an_answer_) return true;
  try {
    // One that answers without reading must not pile up our messages.
    if (const auto body = link_->unsent() == 0 ? link_->inbox().take_packet() : std::nullopt) {
      key_ = read_key(*body);
      owes_an_answer_ = false;
      return true;
    }
  } catch (const InputError& error) {
    fail(error.what());
  }
  if (!link_->is_open()) fail("left the game");
  return false;
}

void SocketSeat::fail(const std::string& cause) {
  link_->drop();
  throw SeatFault({side_, Rule::runs, cause});
}

}  // namespace icebreaker::pyftg

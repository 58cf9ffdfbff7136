#include "harness/jobs/serve/sockets/broadcast.hpp"

#include "harness/base/support/test_clock.hpp"

namespace icebreaker::pyftg {

Broadcast::Broadcast(Network& network, const BroadcastSettings& settings, Spectators& spectators,
                     const Game& game)
    : network_(network),
      settings_(settings),
      spectators_(spectators),
      matchup_(game.matchup),
      ends_request_(game.number == game.request.games),
      initialize_(initialize_message(game.request, game.matchup)),
      feed_(game.matchup, game.seed, settings.blind.p1 || settings.blind.p2) {
  spectators_.admit(initialize_);
}

void Broadcast::begin_round(int /*number*/) {
  feed_.begin_round();
  frame_end_ = Network::Clock::now() + break_frames * frame_length();
}

void Broadcast::see(const State& present, std::span<const Contact> /*contacts*/) {
  keep_time();
  feed_.see(present);
  if (rounds_told_ == 0 && present.frame == 1) spectators_.admit(initialize_);
  // Delayed when fair, or a player could watch its own game. In lock step we would outrun them.
  spectators_.show((settings_.fair ? feed_.delayed() : feed_.latest()).whole, !settings_.real_time);
}

void Broadcast::end_round(const RoundResult& round) {
  const std::string message = result(round, ++rounds_told_);
  if (rounds_told_ < matchup_.rounds) return spectators_.end_round(message);
  spectators_.end_game(message, ends_request_);
}

void Broadcast::tell_remaining(std::span<const RoundResult> rounds) {
  while (rounds_told_ < std::ssize(rounds)) end_round(rounds[rounds_told_]);
}

// After a hold-up it goes on from now, and does not rush the players to catch up.
void Broadcast::keep_time() {
  // Waiting for a player moves bytes too. This is for games in which nobody is waited for.
  constexpr int frames_between_polls = 16;
  if (feed_.frames_played() % frames_between_polls == 0) network_.poll();
  if (!settings_.real_time) return;
  network_.wait_until(frame_end_, [] { return false; });
  frame_end_ = std::max(frame_end_, Network::Clock::now() - frame_length() / 8) + frame_length();
}

std::string Broadcast::processing(Side side, bool in_control) const {
  Processing parts{.in_control = in_control,
                   .frame = settings_.blind[side] ? feed_.delayed().blind : feed_.delayed().whole,
                   .audio = true};
  if (!settings_.fair) parts.undelayed_frame = feed_.latest().whole;
  return processing_message(parts);
}

}  // namespace icebreaker::pyftg

#include "harness/pyftg/broadcast.hpp"

#include "simulator/text/text.hpp"

namespace icebreaker::pyftg {
namespace {

constexpr std::chrono::nanoseconds frame_length =
    std::chrono::nanoseconds(std::chrono::seconds(1)) / frames_per_second;

}  // namespace

Broadcast::Broadcast(Network& network, const BroadcastSettings& settings, const Matchup& matchup,
                     const GamesRequest& names, std::vector<Spectator> spectators,
                     std::uint64_t seed, Notify notify)
    : network_(network),
      settings_(settings),
      initialize_(initialize_message(names, matchup)),
      spectators_(std::move(spectators)),
      notify_(std::move(notify)),
      feed_(matchup, seed, settings.blind.p1 || settings.blind.p2) {
  for (const Spectator& spectator : spectators_) spectator.link->send(initialize_);
}

void Broadcast::begin_round(int /*number*/) {
  feed_.begin_round();
  frame_end_ = Network::Clock::now() + break_frames * frame_length;
}

void Broadcast::see(const State& present, std::span<const Contact> /*contacts*/) {
  keep_time();
  feed_.see(present);
  for (Spectator& spectator : spectators_) show(spectator);
}

void Broadcast::end_round(const RoundResult& round) {
  for (const Spectator& spectator : spectators_) spectator.link->send(result(round));
}

// After a hold-up it goes on from now, and does not rush the players to catch up.
void Broadcast::keep_time() {
  // Waiting for a player moves bytes too. This is for games in which nobody is waited for.
  constexpr int frames_between_polls = 16;
  if (feed_.frames_played() % frames_between_polls == 0) network_.poll();
  if (!settings_.real_time) return;
  network_.wait_until(frame_end_, [] { return false; });
  frame_end_ = std::max(frame_end_, Network::Clock::now() - frame_length / 8) + frame_length;
}

std::string Broadcast::processing(Side side, bool in_control) const {
  Processing parts{.in_control = in_control,
                   .frame = settings_.blind[side] ? feed_.delayed().blind : feed_.delayed().whole,
                   .audio = true};
  if (!settings_.fair) parts.undelayed_frame = feed_.latest().whole;
  return processing_message(parts);
}

void Broadcast::show(Spectator& spectator) {
  if (!has_room(spectator)) return;
  Processing parts{.screen = spectator.wants.screen, .audio = spectator.wants.audio};
  // Or a player could watch its own game.
  if (spectator.wants.frames)
    parts.frame = (settings_.fair ? feed_.delayed() : feed_.latest()).whole;
  spectator.link->send(processing_message(parts));
}

// In lock step we would outrun any spectator, so one that keeps reading is waited for.
bool Broadcast::has_room(Spectator& spectator) {
  constexpr std::size_t longest_backlog = 256 << 10;
  constexpr std::chrono::seconds longest_stall{2};
  const auto is_keeping_up = [&] { return spectator.link->unsent() < longest_backlog; };
  if (spectator.lagging || is_keeping_up()) return is_keeping_up();
  spectator.lagging = settings_.real_time || !network_.wait_for(longest_stall, is_keeping_up);
  if (spectator.lagging)
    notify_(concat("The spectator at ", spectator.link->peer(),
                   " does not keep up, so it misses frames."));
  return !spectator.lagging;
}

}  // namespace icebreaker::pyftg

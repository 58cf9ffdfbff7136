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
      matchup_(matchup),
      initialize_(initialize_message(names, matchup)),
      spectators_(std::move(spectators)),
      random_(seed),
      notify_(std::move(notify)) {
  for (const Spectator& spectator : spectators_) spectator.link->send(initialize_);
}

void Broadcast::begin_round(int number) {
  round_ = number;
  attacks_.emplace(matchup_, random_.next());
  frame_end_ = Network::Clock::now() + break_frames * frame_length;
}

void Broadcast::see(const State& present) {
  keep_time();
  if (!attacks_) return;
  frame_ = present.frame;
  attacks_->observe(present);
  Encoded& encoded = frames_[frame_ % frames_.size()];
  encoded.whole = encode_frame(present, round_, matchup_, *attacks_);
  if (settings_.blind.p1 || settings_.blind.p2) encoded.blind = encode_blind_frame(present);
  for (Spectator& spectator : spectators_) show(spectator);
}

void Broadcast::end_round(const RoundResult& round) {
  for (const Spectator& spectator : spectators_) spectator.link->send(result(round));
}

// After a hold-up it goes on from now, and does not rush the players to catch up.
void Broadcast::keep_time() {
  // Waiting for a player moves bytes too. This is for games in which nobody is waited for.
  constexpr int frames_between_polls = 16;
  if (frame_ % frames_between_polls == 0) network_.poll();
  if (!settings_.real_time) return;
  network_.wait_until(frame_end_, [] { return false; });
  frame_end_ = std::max(frame_end_, Network::Clock::now() - frame_length / 8) + frame_length;
}

const Broadcast::Encoded& Broadcast::delayed() const {
  return frame_ > hidden_frames ? frames_[(frame_ - hidden_frames) % frames_.size()] : nothing_;
}

std::string Broadcast::processing(Side side, bool in_control) const {
  Processing parts{.in_control = in_control,
                   .frame = settings_.blind[side] ? delayed().blind : delayed().whole,
                   .audio = true};
  if (!settings_.fair) parts.undelayed_frame = latest().whole;
  return processing_message(parts);
}

std::string Broadcast::result(const RoundResult& result) const {
  return result_message(result, round_, matchup_);
}

void Broadcast::show(Spectator& spectator) {
  if (!has_room(spectator)) return;
  Processing parts{.screen = spectator.wants.screen, .audio = spectator.wants.audio};
  // Or a player could watch its own game.
  if (spectator.wants.frames) parts.frame = (settings_.fair ? delayed() : latest()).whole;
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

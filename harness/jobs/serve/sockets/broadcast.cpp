#include "harness/jobs/serve/sockets/broadcast.hpp"

#include "harness/base/archive/deflate.hpp"
#include "harness/base/support/test_clock.hpp"
#include "harness/game/pybots/python_generator.hpp"
#include "harness/game/pyftg/audio_field.hpp"
#include "harness/game/referee/delay_line.hpp"

namespace icebreaker::pyftg {

Broadcast::Broadcast(Network& network, const BroadcastSettings& settings, Spectators& spectators,
                     GeneratorLink& link, const Game& game)
    : network_(network),
      settings_(settings),
      spectators_(spectators),
      link_(link),
      venue_(game.venue),
      matchup_(game.matchup),
      ends_request_(game.number == game.request.games),
      initialize_(initialize_message(game.request, game.matchup)),
      feed_(game.matchup, game.seed, settings.blind.p1 || settings.blind.p2),
      hearing_(game.matchup, game.venue) {
  if (!venue_.media.generator.empty())
    own_generator_ =
        std::make_unique<PythonGenerator>(venue_, matchup_, game.request.players, game.seed);
  GeneratorLink::Game heard{matchup_, initialize_, game.seed, settings.patience};
  if (settings.real_time) heard.frame_end = [this] { return frame_end_; };
  link_.begin_game(std::move(heard));
  admit_spectators();
}

void Broadcast::admit_spectators() {
  // A spectator's wish must not cost the players their game.
  try {
    if (!art_ && settings_.draws && spectators_.want_the_screen())
      art_ = official_art(matchup_, venue_);
  } catch (const InputError& error) {
    spectators_.explain_missing_screen(error.what());
  }
  spectators_.admit(initialize_);
}

void Broadcast::begin_round(int number) {
  feed_.begin_round();
  hearing_.begin_round();
  next_audio_.clear();
  // The picture is a frame behind the frame that it comes with.
  windows_.assign(2 + (settings_.fair ? hidden_frames : 0), {.round = number});
  frame_end_ = Network::Clock::now() + break_frames * frame_length();
}

void Broadcast::see(const State& present, std::span<const Contact> /*contacts*/) {
  keep_time();
  feed_.see(present);
  hearing_.see({DelayLine::nothing(), &present, generator().heard()});
  audio_ = std::exchange(next_audio_, {});
  if (rounds_told_ == 0 && present.frame == 1) admit_spectators();
  if (art_) {
    windows_.push_back(windows_.back());
    windows_.back().advance(present, matchup_);
    windows_.pop_front();
  }
  // Delayed when fair, or a player could watch its own game. In lock step we would outrun them.
  spectators_.show({(settings_.fair ? feed_.delayed() : feed_.latest()).whole,
                    [this] { return screen(); }, [this] { return audio(); }},
                   !settings_.real_time);
}

void Broadcast::prepare_audio() {
  if (!next_audio_.empty()) return;
  if (const std::optional<SoundBlock> block = hearing_.coming()) next_audio_ = encode_audio(*block);
}

std::string_view Broadcast::audio() {
  if (audio_.empty()) audio_ = encode_audio(hearing_.heard());
  return audio_;
}

std::string Broadcast::screen() const {
  if (!art_) return {};
  std::string bytes(ScreenShape().size(), '\0');
  draw_window(windows_.front(), matchup_, *art_,
              {WindowStyle::Version::v7, venue_.media.background, venue_.media.inverted_player}, {},
              {reinterpret_cast<std::uint8_t*>(bytes.data()), bytes.size()});
  // Compressing a background takes longer than a frame lasts.
  return gzip(bytes, settings_.real_time ? Compression::none : Compression::quick);
}

void Broadcast::end_round(const RoundResult& round) {
  const std::string message = result(round, ++rounds_told_);
  link_.tell(message);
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

std::string Broadcast::processing(Side side, bool in_control) {
  Processing parts{.in_control = in_control,
                   .frame = settings_.blind[side] ? feed_.delayed().blind : feed_.delayed().whole,
                   .audio = audio()};
  if (!settings_.fair) parts.undelayed_frame = feed_.latest().whole;
  return processing_message(parts);
}

}  // namespace icebreaker::pyftg

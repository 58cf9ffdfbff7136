// One game's frames as messages, for its socket players and its spectators. It keeps the clock too.
#pragma once

#include <deque>

#include "harness/game/pyftg/frame_feed.hpp"
#include "harness/game/referee/hearing.hpp"
#include "harness/game/screen/window.hpp"
#include "harness/jobs/serve/sockets/generator_link.hpp"
#include "harness/jobs/serve/sockets/spectators.hpp"

namespace icebreaker::pyftg {

struct BroadcastSettings {
  bool real_time = true;
  PerSide<bool> blind{};
  bool fair = false;  // Nobody is sent the undelayed frame.
  bool draws = true;  // If not, spectators get no picture, as under --lightweight-mode.
  std::chrono::milliseconds patience{};
};

class Broadcast : public Onlooker {
 public:
  struct Game {
    const Matchup& matchup;
    const GamesRequest& request;
    int number = 1;  // In its request.
    std::uint64_t seed = 0;
    const Venue& venue;
  };

  // All that it is given must outlive it. It tells the spectators of the game at once, and any more
  // who come before its first frame. Throws InputError if the sound design or the generator is
  // wrong.
  Broadcast(Network& network, const BroadcastSettings& settings, Spectators& spectators,
            GeneratorLink& link, const Game& game);

  // For the game's setup. It is the venue's own if that has one, and otherwise the link.
  [[nodiscard]] SoundGenerator& generator() const {
    return own_generator_ ? *own_generator_ : link_;
  }

  void begin_round(int number) override;
  void see(const State& present, std::span<const Contact> contacts) override;
  void end_round(const RoundResult& round) override;
  // Tells the spectators of those of the game's rounds that were forfeited.
  void tell_remaining(std::span<const RoundResult> rounds);

  [[nodiscard]] const BroadcastSettings& settings() const { return settings_; }
  // In real time, when answers to the last frame are due.
  [[nodiscard]] Network::Clock::time_point frame_end() const { return frame_end_; }

  // What a player is sent.
  [[nodiscard]] const std::string& initialize() const { return initialize_; }
  [[nodiscard]] std::string processing(Side side, bool in_control);
  // Call it before waiting for a player, so that the next frame's transforms take no time of their
  // own.
  void prepare_audio();
  [[nodiscard]] std::string result(const RoundResult& round, int number) const {
    return result_message(round, number, matchup_);
  }

 private:
  void admit_spectators();
  void keep_time();
  std::string_view audio();
  [[nodiscard]] std::string screen() const;

  Network& network_;
  BroadcastSettings settings_;
  Spectators& spectators_;
  GeneratorLink& link_;
  const Venue& venue_;
  const Matchup& matchup_;
  bool ends_request_;
  std::string initialize_;
  FrameFeed feed_;
  std::unique_ptr<SoundGenerator> own_generator_;
  Hearing hearing_;
  std::string audio_;  // Of the last frame, once somebody has needed it.
  std::string next_audio_;
  std::optional<Art> art_;           // If a spectator wants the screen.
  std::deque<WindowFrame> windows_;  // From the one that they are shown to the present.
  int rounds_told_ = 0;
  Network::Clock::time_point frame_end_;
};

}  // namespace icebreaker::pyftg

// One game's frames as messages, for its socket players and its spectators. It keeps the clock too.
#pragma once

#include "harness/game/pyftg/frame_feed.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/jobs/serve/sockets/spectators.hpp"

namespace icebreaker::pyftg {

struct BroadcastSettings {
  bool real_time = true;
  PerSide<bool> blind{};
  bool fair = false;  // Nobody is sent the undelayed frame.
  std::chrono::milliseconds patience{};
};

class Broadcast : public Onlooker {
 public:
  struct Game {
    const Matchup& matchup;
    const GamesRequest& request;
    int number = 1;  // In its request.
    std::uint64_t seed = 0;
  };

  // The network, the spectators and the matchup must outlive it. It tells the spectators of the
  // game at once, and any more who come before its first frame.
  Broadcast(Network& network, const BroadcastSettings& settings, Spectators& spectators,
            const Game& game);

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
  [[nodiscard]] std::string processing(Side side, bool in_control) const;
  [[nodiscard]] std::string result(const RoundResult& round, int number) const {
    return result_message(round, number, matchup_);
  }

 private:
  void keep_time();

  Network& network_;
  BroadcastSettings settings_;
  Spectators& spectators_;
  const Matchup& matchup_;
  bool ends_request_;
  std::string initialize_;
  FrameFeed feed_;
  int rounds_told_ = 0;
  Network::Clock::time_point frame_end_;
};

}  // namespace icebreaker::pyftg

// One game's frames as messages, for its socket players and its spectators. It keeps the clock too.
#pragma once

#include "harness/pyftg/frame_feed.hpp"
#include "harness/pyftg/network.hpp"
#include "harness/referee/seat.hpp"
#include "harness/support/notify.hpp"

namespace icebreaker::pyftg {

struct Spectator {
  Link link;
  SpectatorRequest wants;
  bool lagging = false;  // It misses frames until it has caught up.
};

struct BroadcastSettings {
  bool real_time = true;
  PerSide<bool> blind{};
  bool fair = false;  // Nobody is sent the undelayed frame.
  std::chrono::milliseconds patience{};
};

class Broadcast : public Onlooker {
 public:
  // The network and the matchup must outlive it. It tells the spectators of the game at once.
  Broadcast(Network& network, const BroadcastSettings& settings, const Matchup& matchup,
            const GamesRequest& names, std::vector<Spectator> spectators, std::uint64_t seed,
            Notify notify);

  void begin_round(int number) override;
  void see(const State& present, std::span<const Contact> contacts) override;
  void end_round(const RoundResult& result) override;

  [[nodiscard]] const BroadcastSettings& settings() const { return settings_; }
  // In real time, when answers to the last frame are due.
  [[nodiscard]] Network::Clock::time_point frame_end() const { return frame_end_; }

  // What a player is sent.
  [[nodiscard]] const std::string& initialize() const { return initialize_; }
  [[nodiscard]] std::string processing(Side side, bool in_control) const;
  [[nodiscard]] std::string result(const RoundResult& result) const { return feed_.result(result); }

 private:
  void keep_time();
  void show(Spectator& spectator);
  bool has_room(Spectator& spectator);

  Network& network_;
  BroadcastSettings settings_;
  std::string initialize_;
  std::vector<Spectator> spectators_;
  Notify notify_;
  FrameFeed feed_;
  Network::Clock::time_point frame_end_;
};

}  // namespace icebreaker::pyftg

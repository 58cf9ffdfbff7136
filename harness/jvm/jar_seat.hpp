// Somebody else's jar, in a JVM of its own that lasts from game to game. Host.java is the other
// end.
#pragma once

#include "harness/lineup/installation.hpp"
#include "harness/referee/seat.hpp"
#include "harness/support/process.hpp"

namespace icebreaker {

// The jar is the one that the game's agent name gives. After a fault, the seat is spent.
class JarSeat : public Seat {
 public:
  // `folder` is a mirror of the installation. A call that takes longer than `patience` is a hang.
  JarSeat(const Installation& installation, const fs::path& folder, const fs::path& log,
          std::chrono::milliseconds patience);

  // From now on the bot is the one that Python registers at the port that this returns.
  int open_gateway(Side side);

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void begin_round() override;
  void announce(const Announcement& announcement) override;
  Answer answer() override { return answer_; }
  void end_round(const RoundResult& result) override;
  void end_game() override;
  [[nodiscard]] std::vector<Warning> warnings() const override;

 private:
  struct Reply {
    int key;
    std::uint32_t checksum;
  };

  Reply call(const std::string& request, std::string_view during);
  std::string receive(std::size_t count, std::string_view during);
  [[noreturn]] void fail(const std::string& cause) const;

  fs::path folder_;
  fs::path log_;
  std::streamoff log_start_ = 0;  // Of this game.
  std::string name_;
  std::chrono::milliseconds patience_;
  Pipe requests_;
  Pipe replies_;
  Process host_;
  Answer answer_;
  Side side_ = Side::p1;
};

}  // namespace icebreaker

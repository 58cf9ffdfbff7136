// The sound generator that has connected to a server. It answers each frame with a block of sound,
// which the players get with the next.
#pragma once

#include "harness/base/support/notify.hpp"
#include "harness/base/support/timeout.hpp"
#include "harness/game/pyftg/frame_feed.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/jobs/serve/sockets/network.hpp"

namespace icebreaker::pyftg {

class GeneratorLink : public SoundGenerator {
 public:
  struct Game {
    const Matchup& matchup;
    std::string initialize;
    std::uint64_t seed;
    std::chrono::milliseconds patience;
    // In real time, when the next frame is due. In lock step there is none.
    std::function<Network::Clock::time_point()> frame_end;
  };

  // The network must outlive it.
  GeneratorLink(Network& network, Notify notify) : network_(network), notify_(std::move(notify)) {}
  GeneratorLink(const GeneratorLink&) = delete;
  GeneratorLink& operator=(const GeneratorLink&) = delete;
  ~GeneratorLink() override;

  // It takes the place of any other, from the next game's first frame.
  void add(Link link, bool keep_alive);
  [[nodiscard]] bool is_connected() const { return present_.link || newcomer_.link; }
  // The game's matchup must last until the next call.
  void begin_game(Game game);
  // Tells it of a round, which may have been forfeited.
  void tell(std::string_view result);
  void end_request();

  void begin_round(int number) override;
  void see(const State& present, std::span<const Contact> contacts) override;
  void end_round(const RoundResult& /*result*/) override {}
  // Null unless a generator began this game.
  [[nodiscard]] const SoundBlock* heard() const override { return is_heard_ ? &block_ : nullptr; }

 private:
  struct Generator {
    Link link;
    bool keep_alive = false;
    bool owes_an_answer = false;
    Timeout waited = Timeout();
  };

  void join_game();
  bool take_answer();
  void lose(const std::string& cause);

  Network& network_;
  Notify notify_;
  Generator present_;
  Generator newcomer_;
  std::optional<Game> game_;
  std::optional<FrameFeed> feed_;
  bool has_begun_ = false;  // The game has had a frame.
  bool is_heard_ = false;
  bool has_been_warned_ = false;
  SoundBlock block_{};
};

}  // namespace icebreaker::pyftg

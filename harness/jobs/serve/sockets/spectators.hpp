// Those who watch a server's games. They never answer, so how far they have got is told by how much
// they have read.
#pragma once

#include "harness/base/support/notify.hpp"
#include "harness/base/support/timeout.hpp"
#include "harness/game/pyftg/messages.hpp"
#include "harness/jobs/serve/sockets/network.hpp"

namespace icebreaker::pyftg {

class Spectators {
 public:
  static constexpr std::size_t most = 32;

  // The last two are made only if somebody wants them.
  struct Frame {
    std::string_view frame_data;
    std::function<std::string()> screen;
    std::function<std::string_view()> audio;
  };

  // The network must outlive it.
  Spectators(Network& network, Notify notify) : network_(network), notify_(std::move(notify)) {}
  Spectators(const Spectators&) = delete;
  Spectators& operator=(const Spectators&) = delete;
  ~Spectators();

  // Throws InputError if there are too many.
  void add(Link link, const SpectatorRequest& wants);
  [[nodiscard]] bool want_the_screen() const;
  // It does not repeat itself.
  void explain_missing_screen(const std::string& reason);
  // Forgets those who have gone.
  void tend();

  // One that had stalled, and has since read everything, is waited for again.
  void begin_request();
  // Tells of the game all who are not yet watching it.
  void admit(std::string_view initialize);
  // If `may_wait`, they miss nothing for as long as they keep reading.
  void show(const Frame& frame, bool may_wait);
  void end_round(std::string_view result);
  void end_game(std::string_view result, bool ends_request);
  // Returns once they have handled all that they were sent, or have stalled.
  void end_request();

 private:
  struct Spectator {
    Link link;
    SpectatorRequest wants;
    bool is_watching = false;
    bool has_stalled = false;
    std::size_t frame_bytes = 0;  // Of all the frames that it was sent.
    std::size_t padding = 0;      // At the end of what it was sent.
    std::size_t frames = 0;
    std::size_t unread = 0;
    Timeout silence = Timeout();
  };

  void wait_until_read(std::size_t allowed_unread);
  bool is_behind(Spectator& spectator, std::size_t allowed_unread);
  static std::chrono::milliseconds longest_silence(const Spectator& spectator);
  void give_up_on(Spectator& spectator);

  Network& network_;
  Notify notify_;
  std::vector<Spectator> all_;
  std::string last_explanation_;
  unsigned frames_shown_ = 0;
};

}  // namespace icebreaker::pyftg

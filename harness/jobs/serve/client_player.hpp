// Whoever `connect` plays for, in one game: one of our agents, a policy or a pyftg bot.
#pragma once

#include "harness/game/pyftg/message_reader.hpp"
#include "harness/jobs/serve/client.hpp"

namespace icebreaker {

// Every call may throw SeatFault or InputError.
class ClientPlayer {
 public:
  struct Setup {
    const ClientSettings& settings;
    const Matchup& matchup;
    const pyftg::Message& initialize;
    std::string_view packet;  // That message as it came.
    std::uint64_t seed;
    Notify warn;
  };

  static std::unique_ptr<ClientPlayer> make(const Setup& setup);

  ClientPlayer() = default;
  ClientPlayer(const ClientPlayer&) = delete;
  ClientPlayer& operator=(const ClientPlayer&) = delete;
  virtual ~ClientPlayer() = default;

  // If not, it is shown only a blind_frame().
  [[nodiscard]] virtual bool needs_fighters() const { return true; }
  // The server hides the fighters. Returns whether it plays on without them.
  virtual bool goes_blind() { return false; }
  virtual Key act(const FrameData& shown, const pyftg::Message& message,
                  std::string_view packet) = 0;
  virtual void end_round(const RoundResult& result, std::string_view packet) = 0;
  virtual void close() = 0;
};

}  // namespace icebreaker

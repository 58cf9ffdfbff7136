// TCP connections on the caller's own thread. Nothing blocks: bytes move while the caller waits
// here for something, so one slow client holds up no other.
#pragma once

#include <chrono>
#include <functional>
#include <memory>

#include "harness/game/pyftg/packets.hpp"

namespace icebreaker::pyftg {

class Connection {
 public:
  Connection() = default;
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  virtual ~Connection() = default;

  // Such as "127.0.0.1:50312".
  [[nodiscard]] virtual const std::string& peer() const = 0;
  // If not, nothing more will come than is in the inbox.
  [[nodiscard]] virtual bool is_open() const = 0;
  virtual Inbox& inbox() = 0;

  // What the peer cannot take yet is kept for it.
  virtual void send(std::string_view bytes) = 0;
  [[nodiscard]] virtual std::size_t unsent() const = 0;
  // Those, and what has been sent but is known not to have been read.
  [[nodiscard]] virtual std::size_t unread() = 0;

  // Closes it once all is sent, or after a few seconds.
  virtual void finish() = 0;
  virtual void drop() = 0;
};

using Link = std::shared_ptr<Connection>;

// Sends the closing 0, and closes. The link may be null.
void dismiss(const Link& link);

class Network {
 public:
  using Clock = std::chrono::steady_clock;

  explicit Network(std::size_t largest_packet);
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;
  // Gives finishing connections a moment. No Link may outlive it.
  ~Network();

  // Returns the port, which for 0 is any that is free. `tend` is called whenever bytes may have
  // moved. Throws InputError.
  int listen(const std::string& host, int port, std::function<void(Link)> welcome,
             std::function<void()> tend);
  // Tries until the server is up, or patience is out. Throws InputError.
  Link connect(const std::string& host, int port, std::chrono::milliseconds patience);

  // Moves what can move now.
  void poll();
  // These return whether `done` came true in time, and throw Interrupted.
  bool wait_until(Clock::time_point deadline, const std::function<bool()>& done);
  // Time for which we are suspended does not count.
  bool wait_for(Clock::duration allowed, const std::function<bool()>& done);
  void wait(const std::function<bool()>& done) { wait_until(Clock::time_point::max(), done); }

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace icebreaker::pyftg

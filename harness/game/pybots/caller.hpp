// The Python that has started this program through icebreaker.ladder() and the like. It is told of
// progress, and plays its own objects. icebreaker/_program.py is the other end.
#pragma once

#include <map>
#include <mutex>

#include "harness/base/support/descriptor.hpp"
#include "harness/game/pyseats/python_host.hpp"

namespace icebreaker {

// Any thread may use it. Its calls throw Interrupted once the Python has gone.
class Caller {
 public:
  enum class Topic : char {
    note = 'n',
    status = 's',
    result = 'r',
    new_player = '+',
    player_gone = '-',
    // Only these are answered.
    fingerprints = 'f',
    request = '?',
  };

  // Null if nobody has called. The first call must come before any thread starts.
  static Caller* find();

  // Returns whether it is still there.
  bool tell(Topic topic, std::string_view body);
  // Of its live bots, by name.
  [[nodiscard]] const std::map<std::string, std::string>& fingerprints() const {
    return fingerprints_;
  }
  // Reaches a new player of that name, for one game. Its faults are thrown as that side's.
  PythonHost::Call new_player(const std::string& name, Side side);

 private:
  explicit Caller(int socket);

  bool send(Topic topic, std::uint32_t player, std::string_view body);
  std::string ask(Topic topic, std::uint32_t player, std::string_view body);
  std::string receive(std::size_t count) const;

  Descriptor socket_;
  std::mutex mutex_;
  std::uint32_t players_ = 0;
  std::map<std::string, std::string> fingerprints_;
};

}  // namespace icebreaker

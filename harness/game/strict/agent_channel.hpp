// The memory that the referee shares with one native agent's process.
//
// The two take turns by semaphores. There is no mutex, because a killed process that held one
// would leave the referee waiting for ever.
#pragma once

#include <sched.h>

#include <atomic>
#include <boost/interprocess/sync/interprocess_semaphore.hpp>

#include "agents/blind/blind_frame.hpp"
#include "harness/game/referee/seat.hpp"

namespace icebreaker {

// The setup message follows it in the segment.
struct AgentChannel {
  enum class Request : std::uint8_t { open, act, hear, round_end, close };

  boost::interprocess::interprocess_semaphore asked{0};
  boost::interprocess::interprocess_semaphore answered{0};

  bool strict = false;
  Request request = Request::open;
  FrameData frame;
  bool in_control = false;
  BlindFrame heard;  // In place of those two, for an agent that plays by sound.
  RoundResult result;

  Key key = key::none;
  bool is_decision = true;
  std::chrono::nanoseconds thought{};
  std::array<char, 1024> text{};  // Its reason for the key, or the cause of a breach.

  // Written by the agent's process just before it ends itself.
  std::atomic<bool> breached{false};
  std::atomic<bool> unwatched{false};  // The breach is this machine's, which cannot watch it.
  Rule rule = Rule::runs;
};

// Waking a sleeping process costs more than most answers take, so a wait begins by spinning. It
// yields meanwhile, since the other process may need this core. After a miss it is seldom tried.
class Spinner {
 public:
  bool spin_for(boost::interprocess::interprocess_semaphore& semaphore) {
    if (rest_-- > 0) return semaphore.try_wait();
    for (const Deadline deadline(std::chrono::microseconds(200)); !semaphore.try_wait();) {
      sched_yield();
      if (!deadline.passed()) continue;
      rest_ = pause_ = std::min(2 * pause_ + 1, longest_pause);
      return false;
    }
    rest_ = pause_ = 0;
    return true;
  }

 private:
  static constexpr int longest_pause = 63;

  int pause_ = 0;
  int rest_ = 0;
};

}  // namespace icebreaker

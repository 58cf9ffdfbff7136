// The memory that the strict referee shares with one agent's process.
//
// The two take turns by semaphores. There is no mutex, because a killed process that held one
// would leave the referee waiting for ever.
#pragma once

#include <atomic>
#include <boost/interprocess/sync/interprocess_semaphore.hpp>

#include "harness/referee/seat.hpp"

namespace icebreaker {

// The program's first argument when it is to be an agent's process. The bot's name follows.
inline constexpr std::string_view strict_child_flag = "--strict-seat";

// The setup message follows it in the segment.
struct StrictChannel {
  enum class Request : std::uint8_t { open, act, round_end, close };

  boost::interprocess::interprocess_semaphore asked{0};
  boost::interprocess::interprocess_semaphore answered{0};

  Request request = Request::open;
  FrameData frame;
  bool in_control = false;
  RoundResult result;

  bool watched = false;  // Until this is set, a failure is ours and not the agent's.
  Key key = key::none;
  Deadline::Clock::time_point answered_at;  // The steady clock is the same in every process.

  // Written by the agent's process just before it ends itself.
  std::atomic<bool> breached{false};
  Rule rule = Rule::runs;
  std::array<char, 512> cause{};
};

// Waking a sleeping process costs more than most answers take, so this spins briefly first.
inline bool spin_for(boost::interprocess::interprocess_semaphore& semaphore) {
  const Deadline deadline(std::chrono::microseconds(20));
  while (!semaphore.try_wait()) {
    if (deadline.passed()) return false;
  }
  return true;
}

}  // namespace icebreaker

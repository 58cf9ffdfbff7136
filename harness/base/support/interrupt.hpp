// Ctrl-C or a stop token unwinds a job, so that child processes and scratch folders are cleaned up.
#pragma once

#include <stdexcept>
#include <stop_token>

namespace icebreaker {

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("Interrupted.") {}
};

// Also turns a closed pipe or an oversized file into an error of the write, rather than a signal.
void catch_interrupts();

// A signal's handler may call it.
void interrupt_every_job();

void throw_if_interrupted();

// While it lasts, this token too interrupts this thread. A job hands it on to the threads it
// starts.
class StopScope {
 public:
  explicit StopScope(std::stop_token token);
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();

  static std::stop_token current();

 private:
  std::stop_token token_;
  const std::stop_token* outer_;
};

}  // namespace icebreaker

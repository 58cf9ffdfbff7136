// The part of interrupt.hpp that only the program has.
#include <csignal>

#include "harness/base/support/interrupt.hpp"

namespace icebreaker {

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupt_every_job(); };
  action.sa_flags =
      static_cast<int>(SA_RESETHAND | SA_RESTART);  // A second Ctrl-C ends us at once.
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup it is ignored, and must stay so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace icebreaker

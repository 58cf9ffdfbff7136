#include "harness/base/support/interrupt.hpp"

#include <atomic>
#include <csignal>
#include <utility>

namespace icebreaker {
namespace {

std::atomic<bool> interrupted;
thread_local const std::stop_token* threads_token = nullptr;

}  // namespace

void catch_interrupts() {
  struct sigaction action {};
  action.sa_handler = [](int) { interrupted = true; };
  action.sa_flags =
      static_cast<int>(SA_RESETHAND | SA_RESTART);  // A second Ctrl-C ends us at once.
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup it is ignored, and must stay so.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void throw_if_interrupted() {
  if (interrupted.load(std::memory_order_relaxed) ||
      (threads_token != nullptr && threads_token->stop_requested()))
    throw Interrupted();
}

StopScope::StopScope(std::stop_token token)
    : token_(std::move(token)), outer_(std::exchange(threads_token, &token_)) {}

StopScope::~StopScope() { threads_token = outer_; }

std::stop_token StopScope::current() {
  return threads_token != nullptr ? *threads_token : std::stop_token();
}

}  // namespace icebreaker

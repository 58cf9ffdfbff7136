#include "harness/base/support/interrupt.hpp"

#include <atomic>
#include <utility>

namespace icebreaker {
namespace {

std::atomic<bool> interrupted;
thread_local const std::stop_token* threads_token = nullptr;

}  // namespace

void interrupt_every_job() { interrupted = true; }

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

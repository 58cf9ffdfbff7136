// Python runs signal handlers only between its own instructions. So native code that may take long
// must stop now and then to let it, or Ctrl-C would wait for the end.
#pragma once

#include <nanobind/nanobind.h>

#include <atomic>
#include <chrono>
#include <thread>

namespace icebreaker::python {

// Other Python threads run while it exists.
class LongCall {
 public:
  // Whether a signal's handler has raised. Any thread may ask, and it costs a reading of the clock.
  bool is_interrupted() {
    if (std::this_thread::get_id() == caller_ && !interrupted_ && Clock::now() >= next_check_)
      run_handlers();
    return interrupted_;
  }
  // Raises what the handler did. For the caller's thread.
  void check() {
    if (is_interrupted()) std::rethrow_exception(raised_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds between_checks{100};

  void run_handlers() {
    const nanobind::gil_scoped_acquire acquired;
    if (PyErr_CheckSignals() != 0) {
      raised_ = std::make_exception_ptr(nanobind::python_error());
      interrupted_ = true;
    }
    next_check_ = Clock::now() + between_checks;
  }

  std::thread::id caller_ = std::this_thread::get_id();
  Clock::time_point next_check_ = Clock::now() + between_checks;
  std::exception_ptr raised_;
  std::atomic<bool> interrupted_ = false;
  nanobind::gil_scoped_release released_;
};

}  // namespace icebreaker::python

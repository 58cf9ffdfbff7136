// Threads for jobs of a few microseconds, which is less than it takes to wake one.
#pragma once

#include <unistd.h>

#include <atomic>
#include <functional>
#include <memory>
#include <stop_token>
#include <thread>
#include <vector>

namespace icebreaker {

class ThreadPool {
 public:
  // The caller's thread is one of them.
  explicit ThreadPool(int threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  // work(0) to work(threads - 1), each on its own thread unless that is slow to come. When all have
  // ended, the first one's exception is thrown here.
  void run(const std::function<void(int)>& work);

 private:
  // NOLINTNEXTLINE(performance-enum-size): the kernel waits on an int.
  enum class Stage : int { idle, offered, taken, closed };
  struct alignas(128) Share {
    std::atomic<Stage> stage = Stage::idle;
    std::exception_ptr error;
  };

  void set_all(Stage stage);
  void serve(int number);
  void do_if_offered(int number);

  std::vector<Share> shares_;
  const std::function<void(int)>* work_ = nullptr;
  std::stop_token stop_;  // The caller's.
  std::unique_ptr<std::vector<std::jthread>> threads_;
  pid_t process_ = getpid();
};

}  // namespace icebreaker

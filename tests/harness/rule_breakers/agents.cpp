// One agent for each way to break the rules. Linking this file adds them to the table.
#include <cstdio>
#include <fstream>
#include <thread>
#include <utility>

#include "agents/agent_table.hpp"
#include "harness/base/support/processor_timer.hpp"

namespace icebreaker {
namespace {

using namespace std::chrono_literals;

int depth_below(int depth) {
  const volatile int here = depth;
  return here < 0 ? 0 : depth_below(here + 1) + here;
}

// Only processor time makes an answer late.
void think_for(std::chrono::milliseconds time) {
  ProcessorTimer timer;
  for (timer.start(ProcessorTimer::Clock::now());
       timer.stop(ProcessorTimer::Clock::now()) < time;) {
  }
}

// Its folder is data/aiData/Breaker.
class Breaker : public Agent {
 public:
  explicit Breaker(Parameters& parameters) {
    const std::vector<std::string> deeds{"nothing",    "crash",         "throw",        "hang",
                                         "slow_start", "slow",          "late_once",    "memory",
                                         "thread",     "write_outside", "read_outside", "big_file",
                                         "long_name",  "tidy_file",     "recurse",      "exit",
                                         "print",      "idle",          "throw_int"};
    deed_ = deeds[parameters.choice("does", deeds, "")];
  }

  void initialize(const GameData& /*game*/, Side /*side*/) override {
    if (deed_ == "slow_start") std::this_thread::sleep_for(5200ms);
  }

  void get_information(const FrameData& frame, bool /*in_control*/) override {
    shown_ = frame.empty ? -1 : frame.state.frame;
  }

  // Walks away and back, so that a repeated key shows in the replay.
  Key input() override {
    if (deed_ == "slow" && ++calls_ % 40 == 0) think_for(18ms);
    // A little at a time, so that it breaks no rule of time on the way to 1.1 GB.
    if (deed_ == "memory" && hoard_.size() < 3700) hoard_.emplace_back(300'000, 'x');
    if (shown_ >= 100 && !std::exchange(done_, true)) misbehave();
    if (deed_ == "idle") return key::none;
    return shown_ % 2 == 0 ? key::left : key::right;
  }

 private:
  void misbehave() const {
    if (deed_ == "crash") std::abort();
    if (deed_ == "recurse") static_cast<void>(depth_below(0));
    if (deed_ == "exit") std::exit(0);
    if (deed_ == "print") std::puts("Hello from the bot");
    if (deed_ == "throw") throw std::runtime_error("out of ideas");
    if (deed_ == "throw_int") throw 42;
    if (deed_ == "hang") std::this_thread::sleep_for(1h);
    if (deed_ == "late_once") think_for(1500ms);
    if (deed_ == "thread") std::thread([] {}).join();
    if (deed_ == "write_outside") std::ofstream("data/aiData/Breaker/../notes.txt") << "x";
    if (deed_ == "read_outside") std::ifstream("data/characters/ZEN/Motion.csv").get();
    if (deed_ == "big_file")
      std::ofstream("data/aiData/Breaker/big") << std::string(50'000'001, 'x');
    if (deed_ == "long_name") std::ofstream("data/aiData/Breaker/twenty_characters.ab") << "x";
    if (deed_ == "tidy_file") {
      std::ofstream("data/aiData/Breaker/new.tmp") << std::string(1'000'000, 'x');
      if (std::rename("data/aiData/Breaker/new.tmp", "data/aiData/Breaker/nineteen_letters.ab") !=
          0)
        std::abort();
    }
  }

  std::string deed_;
  std::vector<std::string> hoard_;
  int shown_ = -1;
  int calls_ = 0;
  bool done_ = false;
};

[[gnu::constructor]] void add_breaker() {
  add_agent({"breaker", "Breaker", "Breaks a rule.",
             [](Parameters& parameters, std::uint64_t) -> std::unique_ptr<Agent> {
               return std::make_unique<Breaker>(parameters);
             }});
}

}  // namespace
}  // namespace icebreaker

// A bot that adds to a file, and crashes in its second round.
#include <cstdlib>
#include <fstream>
#include <icebreaker/bot.hpp>

using namespace icebreaker;

class Crasher : public Agent {
 public:
  Crasher(Parameters& /*parameters*/, std::uint64_t /*seed*/) {}

  void initialize(const GameData& /*game*/, Side /*side*/) override {
    std::ofstream("saves/count.txt", std::ios::app) << 1;
  }
  void get_information(const FrameData& frame, bool /*in_control*/) override {
    if (!frame.empty && frame.round == 2) std::abort();
  }
  Key input() override { return key::a; }
};

ICEBREAKER_BOT(Crasher, "Crasher", "Crashes in its second round.");

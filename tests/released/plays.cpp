#include <icebreaker/testing.hpp>
#include <iostream>

using namespace icebreaker;

int main() try {
  int sum = 0;
  for (const char* bot : {"Released", "Released:rollouts=single,frames=12"}) {
    for (const RoundResult& round : play_test_game(bot, "random", "SLEET", 2))
      sum += round.hp.p1 - round.hp.p2 + round.frames;
  }
  std::cout << sum << "\n";
  return sum == 13398 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}

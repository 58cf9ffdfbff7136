#include <algorithm>
#include <icebreaker/testing.hpp>
#include <iostream>

using namespace icebreaker;

int main() try {
  const auto won =
      std::ranges::count(play_test_game("MyBot", "random"), Side::p1, &RoundResult::winner);
  std::cout << "MyBot won " << won << " of 3 rounds against random.\n";
  return won >= 2 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}

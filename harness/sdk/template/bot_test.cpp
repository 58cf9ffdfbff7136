#include <algorithm>
#include <icebreaker/bot.hpp>
#include <icebreaker/testing.hpp>
#include <iostream>

using namespace icebreaker;

namespace {

bool beats_random() {
  const auto won =
      std::ranges::count(play_test_game("MyBot", "random"), Side::p1, &RoundResult::winner);
  std::cout << "MyBot won " << won << " of 3 rounds against random.\n";
  return won >= 2;
}

// A situation test. TestScene::from_replay("game.dat", 1234) takes one from a game that went wrong.
bool punishes_a_missed_throw() {
  TestScene scene("FLOE");
  scene.apart(120).begin(Side::p2, Action::throw_a).wait(8);
  const std::optional<Action> move = scene.answer("MyBot");
  std::cout << "MyBot answers a missed throw with " << (move ? name_of(*move) : "nothing") << ".\n";
  return move && Reach(scene.state, scene.matchup, Side::p1).frames_to_hit(*move) &&
         scene.matchup.characters.p1[*move].attack.hit_damage > 0;
}

}  // namespace

int main() try {
  const std::array results{beats_random(), punishes_a_missed_throw()};
  return std::ranges::count(results, false) == 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}

// The server's two threads, at the C interface. The tsan preset runs this under ThreadSanitizer.
#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "agents/profile.hpp"
#include "native/icebreaker.h"
#include "native/wire.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

void keep(void* text, const char* data, size_t size) {
  static_cast<std::string*>(text)->append(data, size);
}

// Plays a game in which roundEnd and close come in the middle of frames.
void race(int game) {
  const Matchup matchup;
  const std::string setup = wire::setup_message(
      {.game = {matchup, {}},
       .files = {
           {"default.json",
            profile_text({parse_agent_spec("plans:simulations=128,determinizations=32"), ""})}}});
  IcebreakerPlayer* player = icebreaker_open(setup.data(), setup.size());
  std::atomic<int> frames = 0;
  std::atomic<bool> closed = false;
  std::thread bot([&] {
    FrameData frame{.empty = false, .state = opening_state(matchup)};
    for (int after_close = 0; after_close < 3;) {
      const bool was_closed = closed;
      step(frame.state, matchup, {});
      ++frames;
      const std::string message = wire::frame_message(frame, true, matchup);
      const int key = icebreaker_act(player, message.data(), message.size());
      if (!was_closed) continue;
      EXPECT_EQ(key, 0);
      ++after_close;
    }
  });
  std::string reports;
  for (int round = 1; round <= 3; ++round) {
    while (frames < round * (2 + game % 3)) std::this_thread::yield();
    icebreaker_round_end(player, 0, 0, frames);
    icebreaker_take_reports(player, keep, &reports);
  }
  std::string memory;
  icebreaker_close(player, keep, &memory);
  closed = true;
  bot.join();
  icebreaker_free(player);
  EXPECT_EQ(reports, "");
  EXPECT_NE(memory, "");
}

TEST(Races, RoundEndAndCloseOverlapProcessingInAMirrorMatch) {
  for (int game = 0; game < 10; ++game) {
    const std::jthread other_player(race, game + 1);
    race(game);
  }
}

}  // namespace
}  // namespace icebreaker

#include "harness/game/referee/referee.hpp"

#include "harness/game/referee/native_seat.hpp"
#include "harness/game/referee/step_queue.hpp"
#include "harness/jobs/gym/episode.hpp"
#include "tests/support/fixtures.hpp"

namespace icebreaker {
namespace {

struct Call {
  int shown;  // As the server numbers it, or -1.
  bool in_control;
  Key answer;
};

class Witness : public Agent {
 public:
  explicit Witness(std::vector<Call>& calls) : calls_(calls) {}

  void initialize(const GameData& game, Side side) override {
    EXPECT_EQ(game.matchup.characters[side].sprite, Sprite{});
    EXPECT_EQ(game.matchup.round_frames, competition_round_frames);
    EXPECT_EQ(game.agent_names.p2, "Theirs");
  }
  void get_information(const FrameData& frame, bool in_control) override {
    EXPECT_EQ(frame.state.fighters.p1.keys, KeyHistory{});
    EXPECT_EQ(frame.sprites.p1.start_offset.p1, 0);
    calls_.push_back({frame.empty ? -1 : frame.state.frame - 1, in_control,
                      static_cast<Key>(calls_.size() % 128)});
  }
  Key input() override { return calls_.back().answer; }

 private:
  std::vector<Call>& calls_;
};

Replay witnessed(std::vector<Call>& calls, std::optional<std::uint64_t> opening_seed = {}) {
  std::vector<Call> theirs;
  NativeSeat first([&](std::uint64_t) { return std::make_unique<Witness>(calls); });
  NativeSeat second([&](std::uint64_t) { return std::make_unique<Witness>(theirs); });
  Matchup matchup = mirror();
  matchup.round_frames = 100;
  Replay replay;
  EXPECT_EQ(play_game({matchup, {"Ours", "Theirs"}, 0, opening_seed}, {&first, &second}, &replay)
                .rounds.size(),
            3U);
  return replay;
}

TEST(Referee, KeepsTheServersBreakAndDelay) {
  std::vector<Call> calls;
  const Replay replay = witnessed(calls);
  ASSERT_EQ(calls.size(), 3U * 170);
  const Character character = bundled("FLOE");
  for (std::size_t round = 0; round < 3; ++round) {
    for (std::size_t call = 0; call < 170; ++call) {
      const auto& [shown, in_control, answer] = calls[round * 170 + call];
      const int played = static_cast<int>(call) - 70;
      EXPECT_EQ(shown, std::max(played - 14, -1));
      EXPECT_EQ(
          in_control,
          played >= 0 && character.motions[replay.frames[round * 100 + played].p1.action].control);
      if (played >= -1 && played < 99) {
        EXPECT_EQ(replay.frames[round * 100 + played + 1].p1.key, answer);
      }
    }
  }
}

TEST(Referee, OpeningsVaryTheGamesOfAgentsThatIgnoreTheSeed) {
  const auto frames = [](std::optional<std::uint64_t> opening_seed) {
    std::vector<Call> calls;
    return witnessed(calls, opening_seed).frames;
  };
  EXPECT_TRUE(frames(1) == frames(1));
  EXPECT_FALSE(frames(1) == frames(2));
  EXPECT_FALSE(frames(1) == frames({}));
}

class Diarist : public Agent {
 public:
  explicit Diarist(std::vector<std::string>& events) : events_(events) {}

  void initialize(const GameData& /*game*/, Side /*side*/) override {
    events_.emplace_back("initialize");
  }
  void get_information(const FrameData& /*frame*/, bool /*in_control*/) override {}
  Key input() override { return key::none; }
  void round_end(const RoundResult& result) override {
    events_.push_back(concat("round_end ", result.frames));
  }
  void close() override { events_.emplace_back("close"); }

 private:
  std::vector<std::string>& events_;
};

TEST(Episode, TheOpponentIsToldOfTheEndOnceAndIsAlwaysClosed) {
  std::vector<std::string> events;
  const auto diarist = [&](std::uint64_t) { return std::make_unique<Diarist>(events); };
  Matchup matchup = mirror();
  matchup.round_frames = 100;
  const auto shared = std::make_shared<SharedGame>(matchup, PerSide<std::string>{});
  {
    Episode finished({shared}, std::make_shared<NativeSeat>(diarist));
    for (StepQueue queue; finished.play_on(queue) && !finished.over();) finished.take(Side::p1, 0);
    EXPECT_THAT(events, testing::ElementsAre("initialize", "round_end 100", "close"));
  }
  EXPECT_EQ(events.size(), 3U);
  events.clear();
  { const Episode abandoned({shared}, std::make_shared<NativeSeat>(diarist)); }
  EXPECT_THAT(events, testing::ElementsAre("initialize", "close"));
}

}  // namespace
}  // namespace icebreaker

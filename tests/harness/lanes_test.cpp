// Rounds in the vector lanes, against the same rounds on the scalar path.
#include <deque>

#include "harness/game/referee/stepper.hpp"
#include "harness/jobs/gym/episode.hpp"
#include "harness/jobs/learning/training_games.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "simulator/rebalance.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/games.hpp"

namespace icebreaker {
namespace {

struct LaneTrial {
  Interface interface;
  const char* opponent;  // Null for a second player who acts from outside.
  std::function<Matchup(int)> matchup;
  int hidden = hidden_frames;
  bool begins_in_mid_fight = false;
};

// All that each episode's players were given, and where its steps were played.
struct Sightings {
  std::vector<std::vector<float>> by_episode;
  int steps = 0;
  int in_lanes = 0;
  int left_lanes = 0;
};

std::shared_ptr<Seat> trial_opponent(const char* name, const SharedGame& shared, Side side) {
  if (name == nullptr) return nullptr;
  if (const std::optional<PolicyPlay> play = policy_play_of(agent_named(name)))
    return std::make_shared<PolicySeat>(shared, side, *play);
  return std::make_shared<RandomSeat>();
}

void note_step(Episode& episode, std::vector<float>& seen, bool has_rival) {
  for (const Side side : both_sides) {
    if (side != episode.side() && !has_rival) continue;
    std::vector<float> observation(size_of(episode.view(side).interface.observation));
    const ActionMask mask = episode.show(side, observation.data());
    seen.insert(seen.end(), observation.begin(), observation.end());
    seen.insert(seen.end(), mask.begin(), mask.end());
    for (const int score : episode.style().scores[side]) seen.push_back(static_cast<float>(score));
  }
  for (const int fact :
       {episode.collect_reward(), episode.frame(), episode.present().fighters.p2.x})
    seen.push_back(static_cast<float>(fact));
}

Sightings play_trial(const LaneTrial& trial, bool may_use_lanes) {
  constexpr int count = 20;
  std::deque<Episode> episodes;
  for (int number = 0; number < count; ++number) {
    const auto shared = std::make_shared<SharedGame>(trial.matchup(number), PerSide<std::string>{});
    const Side side = both_sides[number % 2];
    auto start = trial.begins_in_mid_fight ? std::make_shared<State>(standing(shared->matchup, 150))
                                           : nullptr;
    episodes.emplace_back(
        Episode::Setup{.shared = shared,
                       .side = side,
                       .view = {trial.interface},
                       .opponents_view = {trial.interface},
                       .hidden = trial.hidden,
                       .may_use_lanes = may_use_lanes,
                       .opponent_seed = derive_seed(1, number),
                       .opening = {static_cast<std::size_t>(number % 3 * 12), {key::left, key::up}},
                       .start = start},
        trial_opponent(trial.opponent, *shared, other(side)));
  }
  Sightings sightings{std::vector<std::vector<float>>(count)};
  Random actions(2);
  Stepper::Worker worker;
  while (!std::ranges::all_of(episodes, &Episode::over)) {
    const auto start = [&](int number) {
      for (const Side side : both_sides) episodes[number].take(side, actions.below(action_count));
      return true;
    };
    worker.play({0, count}, start, [&](int number, StepQueue& queue) {
      Episode& episode = episodes[number];
      const bool was_in_lanes = episode.is_in_lanes();
      const bool is_ready = episode.play_on(queue);
      sightings.left_lanes += was_in_lanes && !episode.is_in_lanes() ? 1 : 0;
      if (!is_ready) return false;
      note_step(episode, sightings.by_episode[number], trial.opponent == nullptr);
      ++sightings.steps;
      sightings.in_lanes += episode.is_in_lanes() ? 1 : 0;
      return true;
    });
  }
  return sightings;
}

Sightings compare_paths(const LaneTrial& trial) {
  const Sightings scalar = play_trial(trial, false);
  Sightings lanes = play_trial(trial, true);
  EXPECT_EQ(scalar.in_lanes, 0);
  EXPECT_TRUE(lanes.by_episode == scalar.by_episode);
  return lanes;
}

Matchup varied_matchup(int number) {
  Matchup matchup = rebalanced(Matchup{{bundled("FLOE"), bundled("BERG")}, {60, 60}}, number);
  matchup.characters.p1.name = "GARNET";  // It has a style to score.
  matchup.rules = all_rule_sets[number / 2 % 2];
  matchup.knockouts = number % 5 != 0;
  return short_rounds(matchup, 360);
}

class InLanes : public testing::Test {
 protected:
  void SetUp() override {
    SKIP_UNLESS(best_instruction_set() != InstructionSet::scalar, "needs vector lanes");
  }

  static void expect_mostly_there(const LaneTrial& trial) {
    const Sightings lanes = compare_paths(trial);
    EXPECT_GT(lanes.in_lanes, lanes.steps * 2 / 3);
  }
};

TEST_F(InLanes, EachOfTheirInterfacesGivesTheScalarPathsBits) {
  for (const char* observation : {"data-1", "present-2"}) {
    for (const std::string_view stepping : {"every-frame", "frameskip", "long-guards", "moves"}) {
      for (const char* opponent : {"random", "ppo", "sac", static_cast<const char*>(nullptr)}) {
        SCOPED_TRACE(
            concat(observation, " ", stepping, " ", opponent != nullptr ? opponent : "outside"));
        expect_mostly_there({interface_named(observation, stepping), opponent, varied_matchup});
      }
    }
  }
}

TEST_F(InLanes, SoDoOtherDelaysStartsAndCharacters) {
  const Interface moves{Observation::present, Stepping::moves};
  for (const int hidden : {0, 1, 6}) expect_mostly_there({moves, "ppo", varied_matchup, hidden});
  EXPECT_EQ(compare_paths({moves, "ppo", varied_matchup, hidden_frames + 1}).in_lanes, 0);
  expect_mostly_there({moves, "ppo", varied_matchup, hidden_frames, true});
  expect_mostly_there(
      {moves, "ppo", [](int number) {
         return short_rounds(
             {{wild_character(number), wild_character(number + 1000)}, {0, 0}, false}, 500);
       }});
}

TEST_F(InLanes, ARoundThatOutgrowsThemGoesOnUnchanged) {
  const auto crowded = [](int number) {
    Matchup matchup = short_rounds(mirror(), 500);
    for (Motion& motion : matchup.characters[both_sides[number / 2 % 2]].motions)
      motion.attack = {.box = {0, 1, -900, -899}, .speed_x = 1, .start_up = 1, .active = 400};
    return matchup;
  };
  for (const char* stepping : {"every-frame", "long-guards", "moves"}) {
    for (const char* opponent : {"random", "ppo"}) {
      SCOPED_TRACE(concat(stepping, " ", opponent));
      EXPECT_GT(
          compare_paths({interface_named("present-1", stepping), opponent, crowded}).left_lanes,
          10);
    }
  }
}

TEST_F(InLanes, TrainingGamesAreThoseThatWouldBePlayedAlone) {
  const TrainingPlayer learner =
      TrainingPlayer::rounded(parse_weights(read_file(resource("aiData/ppo/ppo.net"))), true);
  const Entrant random = find_entrant("random", {});
  constexpr int games = 2 * Stepper::fewest_for_lanes;
  std::vector<TrainingGame> orders;
  orders.reserve(games);
  for (int number = 0; number < games; ++number) {
    orders.push_back({learner, number % 3 == 0 ? TrainingPlayer{.entrant = &random} : learner,
                      varied_matchup(number), derive_seed(3, number), number % 4 == 0});
  }
  const std::vector<Rounds> together = play_training_games(orders);
  for (std::size_t game = 0; game < orders.size(); ++game) {
    const Rounds alone = play_training_games({&orders[game], 1}).front();
    ASSERT_EQ(together[game].size(), alone.size());
    for (std::size_t round = 0; round < alone.size(); ++round) {
      EXPECT_TRUE(together[game][round].observations == alone[round].observations) << game;
      EXPECT_EQ(together[game][round].margin, alone[round].margin);
    }
  }
}

}  // namespace
}  // namespace icebreaker

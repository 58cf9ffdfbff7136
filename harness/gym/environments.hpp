// Several environments that are stepped together. The number of threads changes no result.
#pragma once

#include "agents/json_file.hpp"
#include "harness/catalogue/game_spec.hpp"
#include "harness/catalogue/profiles.hpp"
#include "harness/gym/episode.hpp"
#include "harness/gym/gym.h"
#include "harness/gym/thread_pool.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

// Every call may throw InputError. gym.h describes the settings and the outputs.
class Environments {
 public:
  explicit Environments(const Json& settings);

  // For the episodes that begin from now on. If it throws, nothing has changed.
  void configure(const Json& changes);
  [[nodiscard]] Json description() const;

  void reset(int index, std::optional<std::uint64_t> seed, const IcebreakerGymOutputs& outputs);
  // An environment whose round is over begins its next, and ignores its action.
  void step(const std::int64_t* actions, const IcebreakerGymOutputs& outputs);

  // Writes every row again, with no reward.
  void observe(const IcebreakerGymOutputs& outputs) const;

  [[nodiscard]] const Episode& episode(int index) const;

 private:
  struct Slot {
    std::unique_ptr<Episode> episode;
    Random random{0};
  };
  struct Lineup {
    ProfileSet profiles;
    AgentSpec agent;  // The one of those for the opponent's character.
    Opponent opponent;
    std::optional<Side> side;  // Empty for either, by chance.
    GameSpec game;             // The agent has P1's part. P2's character is empty for the same.
    PerSide<std::shared_ptr<const Arena>> arenas;  // By the agent's side.
    bool rebalance = false;
  };
  // What a thread needs for its share of the environments.
  struct alignas(128) Desk {
    ChoiceQueue queue;
    std::vector<int> waiting;  // The environments whose opponents are in it.
  };

  void begin_episode(Slot& slot) const;
  // Plays each to its next decision, and writes its row. `start` readies one.
  template <class Start>
  void play(int first, int end, Desk& desk, const IcebreakerGymOutputs& outputs, Start start);
  void write(int index, int reward, const IcebreakerGymOutputs& outputs) const;

  Catalogue catalogue_;
  Lineup lineup_;
  Interface interface_;
  bool display_;
  bool record_;
  std::vector<Slot> slots_;
  std::vector<Desk> desks_;
  ThreadPool threads_;
};

}  // namespace icebreaker

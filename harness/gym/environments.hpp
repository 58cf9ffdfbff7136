// Several environments that are stepped together, on the caller's thread.
#pragma once

#include "agents/json_file.hpp"
#include "harness/catalogue/game_spec.hpp"
#include "harness/catalogue/profiles.hpp"
#include "harness/gym/episode.hpp"
#include "harness/gym/gym.h"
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

  [[nodiscard]] const Episode& episode(int index) const;

 private:
  struct Slot {
    std::unique_ptr<Episode> episode;
    Random random{0};
  };
  struct Lineup {
    ProfileSet opponent;
    std::optional<Side> side;  // Empty for either, by chance.
    GameSpec game;             // The agent has P1's part. P2's character is empty for the same.
    Matchup matchup;
    bool rebalance = false;
  };

  void begin_episode(Slot& slot);
  void write(int index, int reward, const IcebreakerGymOutputs& outputs) const;

  Catalogue catalogue_;
  Lineup lineup_;
  Interface interface_;
  bool display_;
  bool record_;
  std::vector<Slot> slots_;
};

}  // namespace icebreaker

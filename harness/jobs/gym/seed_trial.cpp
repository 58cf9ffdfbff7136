#include "harness/jobs/gym/seed_trial.hpp"

#include <deque>
#include <set>

#include "harness/game/referee/stepper.hpp"

namespace icebreaker {
namespace {

class TrialRound {
 public:
  TrialRound(const PoolMember& opponent, std::uint64_t seed)
      : episode_({.shared = opponent.shared.p1, .opponent_seed = seed},
                 opponent.seat(*opponent.shared.p1, Side::p2, {})) {}

  // Plays at least this far, and returns a digest of the keys up to there.
  std::uint64_t digest_of_first(std::size_t frames) {
    const std::vector<PerSide<Key>>& keys = episode_.history().keys;
    while (!episode_.over() && keys.size() < frames) {
      episode_.take(episode_.side(), actions_.below(action_count));
      lane_.play(episode_);
    }
    std::uint64_t digest = 0;
    for (const PerSide<Key> played : std::span(keys).first(std::min(frames, keys.size())))
      digest = with_keys(digest, played);
    return digest;
  }

 private:
  Episode episode_;
  Stepper::Lane lane_;
  Random actions_{0};
};

}  // namespace

bool varies_with_seed(const PoolMember& opponent) {
  constexpr std::size_t seeds = 6;
  constexpr int longest_trial = 5 * frames_per_second;
  constexpr int stride = frames_per_second / 2;
  std::deque<TrialRound> rounds;
  while (rounds.size() < seeds) rounds.emplace_back(opponent, derive_seed(0, rounds.size()));
  for (int frames = stride; frames <= longest_trial; frames += stride) {
    std::set<std::uint64_t> digests;
    for (TrialRound& round : rounds) digests.insert(round.digest_of_first(frames));
    if (digests.size() == seeds) return true;
  }
  return false;
}

}  // namespace icebreaker

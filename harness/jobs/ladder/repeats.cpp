#include "harness/jobs/ladder/repeats.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "simulator/random.hpp"

namespace icebreaker {
namespace {

// Games that repeat do so early, so memory need not grow with a long run.
constexpr std::size_t digests_kept = 1024;

// A journal of version 1 has no digests. There, games without openings are known by their results.
std::uint64_t identity_of(const GameOrder& order, const GameResult& result) {
  if (result.digest != 0) return result.digest;
  std::uint64_t identity = order.opening_seed && !order.varied ? order.seed : 0;
  for (const RoundResult& round : result.rounds) {
    for (const int value : {round.hp.p1, round.hp.p2, round.frames})
      identity = derive_seed(identity, value);
  }
  return identity;
}

// Leaving out a forfeit that won nothing, or counting again one that won something, would help the
// player at fault.
bool always_counts(const GameResult& result) {
  return result.fault && std::ranges::none_of(result.rounds, [&](const RoundResult& round) {
           return round.winner() == result.fault->side;
         });
}

}  // namespace

bool Repeats::add(const GameOrder& order, const GameRecord& record) {
  const std::uint64_t identity = identity_of(order, record.result);
  last_was_repeat_ = !always_counts(record.result) && seen_.contains(identity);
  pair_is_new_ = pair_is_new_ || !last_was_repeat_;
  if (seen_.size() < digests_kept) seen_.insert(identity);
  ++in_pair_;
  if (!order.ends_pair) return false;
  const int games = std::exchange(in_pair_, 0);
  if (std::exchange(pair_is_new_, false)) return false;
  games_ += games;
  first_ = std::min(first_, order.number);
  return true;
}

std::int64_t games_checked_before(std::int64_t number, std::int64_t cycle) {
  const auto cycles = static_cast<std::uint64_t>(number / cycle);
  return cycles < 2 ? 0 : cycle * static_cast<std::int64_t>(std::bit_floor(cycles));
}

}  // namespace icebreaker

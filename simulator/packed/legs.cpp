#include "simulator/packed/legs.hpp"

#include <bit>

#include "simulator/packed/kernel.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// Fewer than this are played sooner one by one.
constexpr int fewest_legs_in_lanes = 4;

PerSide<Key> keys_in(State& state, PerSide<Key> keys, Holding holding) {
  if (holding.side == Holding::nobody) return keys;
  const auto side = static_cast<Side>(holding.side);
  Fighter& holder = state.fighters[side];
  holder.keys = {};  // Or its earlier keys could make a dash of this one.
  keys[side] = key_for(holding.lever, key::none, holder.facing_right);
  return keys;
}

int input_of(Key held, const State& state, const PackedRules& rules, Side side) {
  const Fighter& fighter = state.fighters[side];
  const Character& character = rules.matchup.characters[side];
  if (const auto started = action_started_by(held, fighter, character, state.frame))
    return index_of(*started);
  return fighter.may_start(rules.rows[side].build.holding_level, character)
             ? index_of(Action::neutral)
             : lanes::no_say;
}

}  // namespace

void step_leg(State& state, const Matchup& matchup, PerSide<Key> keys, Holding holding) {
  step(state, matchup, keys_in(state, keys, holding));
}

void play_alone(const Leg& leg) {
  const Matchup& matchup = leg.rules->matchup;
  thread_local State state;  // Making one takes as long as a frame.
  leg.from->unpack(matchup, state);
  lanes::Recent<std::int16_t> recent = leg.from->recent;
  for (int frame = 0; frame < leg.frames; ++frame) {
    const PerSide<Key> keys = keys_in(state, leg.keys[frame], leg.holding);
    if (frame + 1 == leg.frames) {
      for (const Side side : both_sides)
        recent.input[side] = lanes::narrow(input_of(keys[side], state, *leg.rules, side));
    }
    step(state, matchup, keys);
    for (const Side side : both_sides)
      recent.controls[side] =
          lanes::narrow(2 * recent.controls[side] + (state.fighters[side].control ? 1 : 0));
  }
  if (!leg.to->pack(state, matchup)) {
    leg.to->game.frame = outgrown;
    return;
  }
  recent.slots = leg.to->recent.slots;
  leg.to->recent = recent;
}

LegQueue::LegQueue(InstructionSet set)
    : kernel_(lanes::leg_kernel_for(set)), width_(kernel_ != nullptr ? kernel_->width : 1) {}

// Long legs go first, so that their games are not left to finish alone.
std::span<void* const> LegQueue::play_some() {
  const int number = full_queues_ != 0
                         ? static_cast<int>(std::bit_width(full_queues_)) - 1
                         : static_cast<int>(std::ranges::max_element(counts_) - counts_.begin());
  const int count = std::min(counts_[number], width_);
  size_ -= count;
  counts_[number] -= count;
  if (counts_[number] < width_) full_queues_ &= ~(1U << number);
  const std::span<const Leg> legs = std::span(queues_[number]).subspan(counts_[number], count);
  unsigned unplayed = count >= fewest_legs_in_lanes ? kernel_->play(legs) : (1U << count) - 1;
  for (; unplayed != 0; unplayed &= unplayed - 1) play_alone(legs[std::countr_zero(unplayed)]);
  for (int i = 0; i < count; ++i) owners_[i] = legs[i].owner;
  return std::span(owners_).first(count);
}

}  // namespace icebreaker

#include "simulator/packed/legs.hpp"

#include <numeric>

#include "simulator/packed/kernel.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// Fewer than this are played sooner one by one.
constexpr std::size_t fewest_legs_in_lanes = 4;

PerSide<Key> keys_in(State& state, PerSide<Key> keys, std::optional<Holding> holding) {
  if (!holding) return keys;
  Fighter& holder = state.fighters[holding->side];
  holder.keys = {};  // Or its earlier keys could make a dash of this one.
  keys[holding->side] = key_for(holding->lever, key::none, holder.facing_right);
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

void step_leg(State& state, const Matchup& matchup, PerSide<Key> keys,
              std::optional<Holding> holding) {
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

LegPlayer::LegPlayer(InstructionSet set) : kernel_(lanes::leg_kernel_for(set)) {}

void LegPlayer::play() {
  for (std::vector<Leg>& legs : waiting_) {
    sort_by_length(legs);
    for (std::span<const Leg> left = legs; !left.empty();) {
      const bool has_enough = kernel_ != nullptr && left.size() >= fewest_legs_in_lanes;
      const std::span<const Leg> some =
          left.first(std::min(left.size(), has_enough ? kernel_->width : 1));
      for (const Leg& leg : some.first(has_enough ? kernel_->play(some) : 1)) play_alone(leg);
      left = left.subspan(some.size());
    }
    legs.clear();
  }
}

void LegPlayer::sort_by_length(std::vector<Leg>& legs) {
  if (std::ranges::is_sorted(legs, std::greater(), &Leg::frames)) return;
  std::array<int, Leg::most_frames + 1> places{};
  for (const Leg& leg : legs) ++places[Leg::most_frames - leg.frames];
  std::exclusive_scan(places.begin(), places.end(), places.begin(), 0);
  sorted_.resize(legs.size());
  for (const Leg& leg : legs) sorted_[places[Leg::most_frames - leg.frames]++] = leg;
  legs.swap(sorted_);
}

}  // namespace icebreaker

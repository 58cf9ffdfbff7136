#include "simulator/batch/batch.hpp"

#include <algorithm>
#include <cstring>

#include "simulator/batch/kernel.hpp"
#include "simulator/error.hpp"
#include "simulator/step.hpp"

namespace icebreaker {

BatchRules::BatchRules(Matchup matchup, InstructionSet set)
    : tables_{lanes::tables_for(matchup.characters.p1), lanes::tables_for(matchup.characters.p2)},
      matchup_(std::move(matchup)),
      set_(lanes::fits_lanes(matchup_) ? set : InstructionSet::scalar),
      kernels_(lanes::kernels_for(set_)) {
  if (!is_supported(set)) throw InputError("This processor has no ", name_of(set), ".");
}

Batch::Batch(const BatchRules& rules) : states_(size), rules_(&rules) {
  fill(opening_state(rules.matchup()), 0);
}

Batch::Batch(const Batch& batch) = default;

// A search copies a batch for every plan, so only the part in use is copied.
Batch& Batch::operator=(const Batch& batch) {
  if (this == &batch) return *this;
  rules_ = batch.rules_;
  in_lanes_ = batch.in_lanes_;
  pilots_ = batch.pilots_;
  if (in_lanes_) {
    block_.slots_used = batch.block_.slots_used;
    std::memcpy(
        &block_.games, &batch.block_.games,
        sizeof(lanes::Column) * lanes::Games<lanes::Column>::columns_with(block_.slots_used));
  } else {
    states_ = batch.states_;
  }
  return *this;
}

void Batch::fill(const State& state, std::uint64_t seed) {
  for (int game = 0; game < size; ++game)
    pilots_[game] = as_array(seeded_pilots(seed * size + game));
  in_lanes_ = rules_->kernels() != nullptr && lanes::fits_lanes(state);
  if (in_lanes_) {
    lanes::fill(block_, state, rules_->matchup());
  } else {
    std::ranges::fill(states_, state);
  }
}

void Batch::set(int game, const State& state, const PerSide<Pilot>& pilots) {
  if (in_lanes_ && !lanes::fits_lanes(state)) leave_lanes();
  if (in_lanes_) {
    lanes::write_lane(block_, game, state, rules_->matchup());
  } else {
    states_[game] = state;
  }
  for (const Side side : both_sides) set_pilot(game, side, pilots[side]);
}

void Batch::set_pilot(int game, Side side, const Pilot& pilot) {
  pilots_[game][static_cast<int>(side)] = pilot;
  auto& fighter = block_.games.fighters[side];
  fighter.move_action[game] = static_cast<std::int16_t>(pilot.move.action);
  fighter.move_frames[game] = pilot.move.frames;
}

State Batch::state(int game) const {
  if (!in_lanes_) return states_[game];
  State state;
  lanes::read_lane(block_, game, rules_->matchup(), state);
  return state;
}

PerSide<Pilot> Batch::pilots(int game) const {
  PerSide<Pilot> pilots{pilots_[game][0], pilots_[game][1]};
  if (!in_lanes_) return pilots;
  for (const Side side : both_sides) {
    pilots[side].move.frames =
        static_cast<std::uint8_t>(block_.games.fighters[side].move_frames[game]);
  }
  return pilots;
}

void Batch::leave_lanes() {
  for (int game = 0; game < size; ++game) {
    states_[game] = state(game);
    pilots_[game] = as_array(pilots(game));
  }
  in_lanes_ = false;
}

int Batch::run_kernel(const PerSide<Strategy>* strategies, const PerSide<lanes::Column>* keys,
                      int frames) {
  if (!in_lanes_) return 0;
  const int advanced = rules_->kernels()->advance(
      {rules_->matchup(), rules_->tables(), strategies, keys, frames}, block_, pilots_);
  if (advanced < size) leave_lanes();
  return advanced;
}

void Batch::step(std::span<const PerSide<Key>, size> keys) {
  PerSide<lanes::Column> columns{};
  for (int game = 0; game < size; ++game) {
    columns.p1[game] = keys[game].p1;
    columns.p2[game] = keys[game].p2;
  }
  for (int game = run_kernel(nullptr, &columns, 1); game < size; ++game) {
    if (round_over(states_[game], rules_->matchup())) continue;
    icebreaker::step(states_[game], rules_->matchup(), keys[game]);
  }
}

void Batch::play(const PerSide<Strategy>& strategies, int frames) {
  for (int game = run_kernel(&strategies, nullptr, frames); game < size; ++game) {
    PerSide<Pilot> both = pilots(game);
    icebreaker::play(states_[game], both, rules_->matchup(), strategies, frames);
    pilots_[game] = as_array(both);
  }
}

template <class FromLanes, class FromState>
Batch::Values Batch::gather(FromLanes from_lanes, FromState from_state) const {
  Values values{};
  if (in_lanes_) {
    for (int game = 0; game < size; ++game) values[game] = from_lanes(game);
  } else {
    std::ranges::transform(states_, values.begin(), from_state);
  }
  return values;
}

Batch::Values Batch::frames() const {
  return gather([&](int game) { return block_.games.frame[game]; },
                [](const State& state) { return state.frame; });
}

Batch::Values Batch::hp(Side side) const {
  return gather([&hp = block_.games.fighters[side].hp](int game) { return hp[game]; },
                [&](const State& state) { return state.fighters[side].hp; });
}

Batch::Values Batch::energy(Side side) const {
  return gather([&energy = block_.games.fighters[side].energy](int game) { return energy[game]; },
                [&](const State& state) { return state.fighters[side].energy; });
}

Batch::Values Batch::combo(Side side) const {
  return gather([&combo = block_.games.fighters[side].combo](int game) { return combo[game]; },
                [&](const State& state) { return state.fighters[side].combo; });
}

Batch::Values Batch::centre_x(Side side) const {
  const Character& character = rules_->matchup().characters[side];
  const auto& fighter = block_.games.fighters[side];
  return gather(
      [&](int game) {
        const Box& body = character.motions[fighter.action[game]].body;
        const int sum = body.left + body.right;
        return (2 * fighter.x[game] +
                (fighter.facing_right[game] != 0 ? sum : 2 * character.sprite.width - sum)) /
               2;
      },
      [&](const State& state) { return state.fighters[side].body(character).centre_x(); });
}

Batch::Values Batch::frames_without_control(Side side) const {
  const auto& fighter = block_.games.fighters[side];
  return gather(
      [&](int game) { return std::max<int>(fighter.timer[game], 1) & ~fighter.control[game]; },
      [&](const State& state) {
        return state.fighters[side].control ? 0 : std::max(state.fighters[side].timer, 1);
      });
}

}  // namespace icebreaker

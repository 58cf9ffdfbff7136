// Rollouts on the vector batch. icebreaker/_game.py has shaped and checked the arrays.
#include "agents/prediction/stored_state.hpp"
#include "harness/python/bindings.hpp"
#include "harness/python/long_call.hpp"

namespace icebreaker::python {
namespace {

using States = std::vector<const ScoredState*>;
// By row and place, an action and its frames. An action past the last ends a plan, and 0 frames are
// the usual hold.
using PlanArray = ArrayArgument<const std::uint8_t, 3>;

// A single item serves every row.
template <class Items>
const auto& for_row(const Items& items, std::size_t row) {
  return items[items.size() == 1 ? 0 : row];
}

class Strategies {
 public:
  Strategies(const Matchup& matchup, const PerSide<PlanArray>& arrays,
             PerSide<bool> go_on_at_random)
      : go_on_at_random_(go_on_at_random) {
    for (const Side side : both_sides)
      plans_[side] = plans_in(arrays[side], matchup.characters[side]);
  }

  [[nodiscard]] bool differ_by_row() const { return plans_.p1.size() > 1 || plans_.p2.size() > 1; }
  [[nodiscard]] PerSide<Strategy> of(std::size_t row) const {
    static const Habits uniform = Habits::uniform();
    PerSide<Strategy> strategies;
    for (const Side side : both_sides)
      strategies[side] = {for_row(plans_[side], row), go_on_at_random_[side] ? &uniform : nullptr};
    return strategies;
  }

 private:
  static std::vector<std::vector<Move>> plans_in(const PlanArray& array,
                                                 const Character& character) {
    std::vector<std::vector<Move>> plans(array.shape(0));
    for (std::size_t row = 0; row < plans.size(); ++row) {
      for (std::size_t at = 0; at < array.shape(1) && array(row, at, 0) < action_count; ++at) {
        const Action action = all_actions[array(row, at, 0)];
        plans[row].push_back(array(row, at, 1) > 0 ? Move{action, array(row, at, 1)}
                                                   : brief_move(action, character));
      }
    }
    return plans;
  }

  PerSide<std::vector<std::vector<Move>>> plans_;
  PerSide<bool> go_on_at_random_;
};

struct Endings {
  static constexpr std::size_t columns = 7;

  Endings(const Game& game, std::size_t count, bool keep)
      : matchup(game.matchup()), keeps_states(keep) {
    values.reserve(count * columns);
  }

  void add(const Batch& batch, std::size_t lanes) {
    const std::array<Batch::Values, columns> all{batch.frames(),          batch.hp(Side::p1),
                                                 batch.hp(Side::p2),      batch.energy(Side::p1),
                                                 batch.energy(Side::p2),  batch.centre_x(Side::p1),
                                                 batch.centre_x(Side::p2)};
    const bool may_have_overflowed = batch.instruction_set() == InstructionSet::scalar;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      for (const Batch::Values& column : all) values.push_back(column[lane]);
      if (may_have_overflowed)
        require_all_projectiles(batch.state(static_cast<int>(lane)), matchup);
      if (keeps_states) states.push_back(batch.state(static_cast<int>(lane)));
    }
  }

  std::pair<Array<std::int32_t>, std::vector<State>> take() {
    const std::size_t count = values.size() / columns;
    return {array_of<std::int32_t>(std::move(values), {count, columns}), std::move(states)};
  }

  const Matchup& matchup;
  bool keeps_states;
  std::vector<std::int32_t> values;
  std::vector<State> states;
};

// The k-th rollout of every row has the same dice, so that rows compare fairly.
PerSide<Pilot> pilots_for(std::uint64_t seed, std::size_t k) {
  return seeded_pilots(derive_seed(seed, 0) * Batch::size + k);
}

// Copies, since another thread may step the caller's states meanwhile.
class Starts {
 public:
  Starts(const States& states, const Matchup& matchup) : stored_(states.size()) {
    if (std::ranges::count(states, nullptr) > 0) throw InputError("Give states, not None.");
    for (std::size_t row = 0; row < states.size(); ++row) {
      require_all_projectiles(*states[row], matchup);
      stored_[row].store(*states[row]);
    }
  }

  // It lasts until the next call.
  const State& of(std::size_t row) {
    for_row(stored_, row).load(loaded_);
    return loaded_;
  }

 private:
  std::vector<StoredState> stored_;
  State loaded_;
};

auto play_rollouts(const Game& game, const States& states, std::size_t rows, std::size_t count,
                   int frames, const PlanArray& p1, const PlanArray& p2,
                   std::pair<bool, bool> random, std::uint64_t seed, bool keep_states) {
  Starts starts(states, game.matchup());
  const Strategies strategies(game.matchup(), {p1, p2}, {random.first, random.second});
  Endings endings(game, rows * count, keep_states);
  {
    LongCall call;
    const auto batch = std::make_unique<Batch>(*game.rules);
    // A batch has one pair of strategies. Only with that shared can short rows be packed together.
    const bool packs_rows = count < Batch::size && !strategies.differ_by_row();
    for (std::size_t first = 0, lanes = 0; first < rows * count; first += lanes) {
      call.check();
      const std::size_t row = first / count;
      lanes = std::min<std::size_t>(Batch::size, (packs_rows ? rows : row + 1) * count - first);
      batch->fill(starts.of(row), derive_seed(seed, 0) + first % count / Batch::size);
      for (std::size_t lane = 0; packs_rows && lane < lanes; ++lane)
        batch->set(static_cast<int>(lane), starts.of((first + lane) / count),
                   pilots_for(seed, (first + lane) % count));
      batch->play(strategies.of(row), frames);
      endings.add(*batch, lanes);
    }
  }
  return endings.take();
}

State play_rollout(const Game& game, State state, int frames, const PlanArray& p1,
                   const PlanArray& p2, std::pair<bool, bool> random, std::uint64_t seed) {
  PerSide<Pilot> pilots = pilots_for(seed, 0);
  play(state, pilots, game.matchup(),
       Strategies(game.matchup(), {p1, p2}, {random.first, random.second}).of(0), frames);
  require_all_projectiles(state, game.matchup());
  return state;
}

auto play_keys(const Game& game, const States& states, const ArrayArgument<const Key, 3>& keys,
               bool keep_states) {
  Starts starts(states, game.matchup());
  Endings endings(game, keys.shape(0), keep_states);
  {
    LongCall call;
    const auto batch = std::make_unique<Batch>(*game.rules);
    const auto all = keys.view();
    for (std::size_t first = 0; first < all.shape(0); first += Batch::size) {
      const std::size_t lanes = std::min<std::size_t>(Batch::size, all.shape(0) - first);
      batch->fill(starts.of(first), 0);
      for (std::size_t lane = 1; states.size() > 1 && lane < lanes; ++lane)
        batch->set(static_cast<int>(lane), starts.of(first + lane));
      std::array<PerSide<Key>, Batch::size> held{};
      for (std::size_t frame = 0; frame < all.shape(1); ++frame) {
        if (frame % competition_round_frames == 0) call.check();
        for (std::size_t lane = 0; lane < lanes; ++lane)
          held[lane] = {all(first + lane, frame, 0), all(first + lane, frame, 1)};
        batch->step(held);
      }
      endings.add(*batch, lanes);
    }
  }
  return endings.take();
}

}  // namespace

void bind_rollouts(nb::module_& module) {
  module.def("rollout", play_rollout, "game"_a, "state"_a, "frames"_a, "p1"_a, "p2"_a, "random"_a,
             "seed"_a);
  module.def("rollouts", play_rollouts, "game"_a, "states"_a, "rows"_a, "count"_a, "frames"_a,
             "p1"_a, "p2"_a, "random"_a, "seed"_a, "keep_states"_a);
  module.def("play_keys", play_keys, "game"_a, "states"_a, "keys"_a, "keep_states"_a);
}

}  // namespace icebreaker::python

// A round between two frames: a fixed-size value that copies with memcpy.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <type_traits>

#include "simulator/character.hpp"
#include "simulator/key_history.hpp"

namespace icebreaker {

// A melee attack or a projectile. Its size and effects are in the row that made it.
struct Attack {
  int left = 0;
  int top = 0;
  std::uint16_t age = 0;
  Action action = Action::neutral;
  bool by_p2 : 1 = false;
  bool flies_left : 1 = false;  // A projectile thrown while facing left.

  [[nodiscard]] Side owner() const { return by_p2 ? Side::p2 : Side::p1; }
  [[nodiscard]] Box box(const AttackData& data) const {
    return {left, left + data.box.right - data.box.left, top, top + data.box.bottom - data.box.top};
  }
  bool operator==(const Attack&) const = default;
};

struct Fighter {
  int hp = 0;
  int energy = 0;
  int x = 0;  // The sprite's top left.
  int y = 0;
  int vx = 0;
  int vy = 0;
  int timer = 0;
  int combo = 0;
  int last_hit_frame = 0;
  Action action = Action::neutral;
  Stance stance = Stance::stand;
  bool facing_right = false;
  bool control = false;
  bool confirmed = false;  // Its melee attack has connected.
  std::optional<Attack> attack;
  KeyHistory keys;

  // Where a box from one of its rows lies on the stage.
  [[nodiscard]] Box place(const Box& box, const Character& character) const {
    const int left = facing_right ? x + box.left : x + character.sprite.width - box.right;
    return {left, left + box.right - box.left, y + box.top, y + box.bottom};
  }
  [[nodiscard]] Box body(const Character& character) const {
    return place(character[action].body, character);
  }
  // Whether a hit lets it cancel into an action of this motion level, now or this many frames on.
  [[nodiscard]] bool may_cancel(int level, const Character& character, int frames_on = 0) const {
    const Motion& present = character[action];
    return confirmed && present.frames - timer + frames_on >= present.cancel_frame &&
           present.cancel_level >= level;
  }
  // Whether it may begin such an action now, energy aside.
  [[nodiscard]] bool may_start(int level, const Character& character) const {
    return control || may_cancel(level, character);
  }
  bool operator==(const Fighter&) const = default;
};

// Oldest first. Playable characters keep under ten in the air.
class Projectiles {
 public:
  static constexpr int capacity = 128;

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const Attack* begin() const { return items_.data(); }
  [[nodiscard]] const Attack* end() const { return items_.data() + size_; }
  // Once true, the state no longer follows the rules, and whoever reports it must say so.
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  void add(const Attack& projectile) {
    if (size_ == capacity) {
      overflowed_ = true;
    } else {
      items_[size_++] = projectile;
    }
  }

  void clear() {
    size_ = 0;
    overflowed_ = false;
  }

  // As assignment, but it copies only those in use.
  void assign(const Projectiles& others) {
    size_ = others.size_;
    overflowed_ = others.overflowed_;
    if (size_ > 0) std::copy_n(others.items_.begin(), size_, items_.begin());
  }

  // Visits each in order, and drops those for which `update` returns false.
  template <class Update>
  void keep_if(Update update) {
    int kept = 0;
    for (int i = 0; i < size_; ++i) {
      if (update(items_[i])) items_[kept++] = items_[i];
    }
    size_ = kept;
  }

  bool operator==(const Projectiles& others) const;

 private:
  int size_ = 0;
  bool overflowed_ = false;
  std::array<Attack, capacity> items_;
};

struct State {
  int frame = 0;  // The number of frames played, which is also the number of the next.
  PerSide<Fighter> fighters;
  Projectiles projectiles;

  bool operator==(const State&) const = default;
};
static_assert(std::is_trivially_copyable_v<State>);

// Most of a state is room for projectiles, so this is several times faster than assignment.
inline void copy_state(const State& from, State& to) {
  to.frame = from.frame;
  to.fighters = from.fighters;
  to.projectiles.assign(from.projectiles);
}

// Those that were played on the frame before.
inline PerSide<Key> last_keys(const State& state) {
  return {state.fighters.p1.keys.previous, state.fighters.p2.keys.previous};
}

State opening_state(const Matchup& matchup);

inline bool round_over(const State& state, const Matchup& matchup) {
  return state.frame >= matchup.round_frames ||
         (matchup.knockouts && (state.fighters.p1.hp <= 0 || state.fighters.p2.hp <= 0));
}

// HP as a policy made for knock-outs should read it. In time mode the leader counts as unhurt, and
// the other as behind by the lead, but never near a knock-out.
inline int health(int hp, int foes_hp, const Matchup& matchup) {
  return matchup.knockouts ? hp : competition_hp - std::clamp(foes_hp - hp, 0, competition_hp / 2);
}
inline int health(const State& state, const Matchup& matchup, Side side) {
  return health(state.fighters[side].hp, state.fighters[other(side)].hp, matchup);
}

// Between the centres of the two bodies.
int distance_x(const State& state, const Matchup& matchup);

// Throws InputError if a projectile was lost to the capacity.
void require_all_projectiles(const State& state, const Matchup& matchup);

struct RoundResult {
  PerSide<int> hp{};
  int frames = 0;

  [[nodiscard]] std::optional<Side> winner() const {
    if (hp.p1 == hp.p2) return std::nullopt;
    return hp.p1 > hp.p2 ? Side::p1 : Side::p2;
  }
  bool operator==(const RoundResult&) const = default;
};

inline RoundResult result_of(const State& state, const Matchup& matchup) {
  RoundResult result{.frames = state.frame};
  for (const Side side : both_sides) {
    const int hp = state.fighters[side].hp;
    result.hp[side] = matchup.knockouts ? std::max(hp, 0) : hp;
  }
  return result;
}

}  // namespace icebreaker

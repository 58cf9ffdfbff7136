#pragma once

#include <boost/container/small_vector.hpp>

#include "simulator/state.hpp"

namespace icebreaker {

// A State in an eighth of the room, for rings of them. With hundreds of games side by side, whole
// states would not stay in the processor's cache.
struct StoredState {
  // It has no move, since Boost's may throw.
  StoredState() = default;
  StoredState(const StoredState&) = default;
  StoredState& operator=(const StoredState&) = default;
  ~StoredState() = default;

  void store(const State& state) {
    frame = state.frame;
    fighters = state.fighters;
    projectiles.clear();
    for (const Attack& projectile : state.projectiles) projectiles.push_back(projectile);
  }

  void load(State& state) const {
    state.frame = frame;
    state.fighters = fighters;
    state.projectiles.clear();
    for (const Attack& projectile : projectiles) state.projectiles.add(projectile);
  }

  int frame = 0;
  PerSide<Fighter> fighters;
  boost::container::small_vector<Attack, 2> projectiles;
};

}  // namespace icebreaker

// A decision tree with a few readable settings. `traits` inherits them, and `brain` sets them anew
// as the fight goes on.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/prediction/position.hpp"

namespace icebreaker {

struct Tactics {
  enum class Gait : std::uint8_t { stand, walk, dash, leap };
  enum class Reflex : std::uint8_t { ignore, guard, jump, step_back };
  enum class Poke : std::uint8_t { none, kick, low_kick, sweep, long_kick, fireball };

  int range = 0;
  Gait gait = Gait::stand;
  Preference attack = Preference::fastest;
  int attack_frames = 0;
  int thrift = 0;
  Poke poke = Poke::none;
  int poke_range = 0;
  Reflex reflex = Reflex::ignore;
};

// Where tactics come from. They are read in one order, which is that of a chromosome.
class TraitSource {
 public:
  virtual ~TraitSource() = default;
  virtual int number(const char* name, int fallback, Range range, const char* help) = 0;
  virtual int choice(const char* name, std::span<const char* const> choices, const char* help) = 0;
};

Tactics read_tactics(TraitSource& source);

Action follow_tactics(const Tactics& tactics, const Position& position);

}  // namespace icebreaker

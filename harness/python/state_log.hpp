// A series of states, in two bytes for each that follows from the one before by its own keys.
#pragma once

#include <functional>

#include "agents/formats/json.hpp"
#include "simulator/state.hpp"

namespace icebreaker::python {

class StateLog {
 public:
  void add(const State& state, const Matchup& matchup);
  // Only if one has been added.
  [[nodiscard]] const State& last() const { return last_; }

  [[nodiscard]] Json json() const;
  // Visits the states of an earlier json() in turn.
  static void read(const Json& json, const Matchup& matchup,
                   const std::function<void(const State&)>& visit);

 private:
  std::string keys_;
  std::vector<std::string> whole_states_;
  State last_;
};

}  // namespace icebreaker::python

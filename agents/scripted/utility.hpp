// Utility AI: every move is scored by a list of named considerations, and the best is played.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/scripted/facts.hpp"

namespace icebreaker {

struct Consideration {
  std::string name;
  std::vector<Condition> when;
  const Fact* input = nullptr;
  double scale = 1;
  // From input to score: straight between these points, and level beyond them. Without any, the
  // score is the input times `scale`.
  std::vector<std::array<double, 2>> curve;

  // None unless every condition holds.
  [[nodiscard]] std::optional<double> score(const Position& position, Action move) const;
};

// Throws InputError, naming the file and the consideration.
std::vector<Consideration> parse_utility_rules(const NamedText& file);

}  // namespace icebreaker

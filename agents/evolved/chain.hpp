// A command chain: a ring of actions and conditions, run from its first cell at each decision.
#pragma once

#include "agents/agent_table.hpp"
#include "agents/scripted/facts.hpp"

namespace icebreaker {

inline constexpr int max_chain_cells = 1024;

struct Cell {
  enum class Kind : std::uint8_t {
    action,     // Impossible if it is not among the options.
    hit,        // The same, and also if it would miss.
    condition,  // If it is false, the chain goes to `otherwise`.
  };

  Kind kind = Kind::action;
  Action action = Action::stand;
  Condition condition;
  int otherwise = 0;

  bool operator==(const Cell&) const = default;
};

using Chain = std::vector<Cell>;

// An impossible action falls through to the next cell. None if `steps` cells gave no action.
std::optional<Action> run_chain(const Chain& chain, const Position& position, int steps);

// Such as "hit STAND_B" or "if distance < 140 else 12".
std::string cell_text(const Cell& cell);
std::string chain_text(const Chain& chain);
// Throws InputError, naming the file and the cell.
Chain parse_chain(const NamedText& file);

}  // namespace icebreaker

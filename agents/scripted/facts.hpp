// The words that utility rules and command chains are written in.
#pragma once

#include "agents/prediction/position.hpp"

namespace icebreaker {

// A number about the position, or about a move in it. A yes is 1 and a no is 0.
struct Fact {
  std::string_view name;
  double (*value)(const Position& position, Action move);
  // Random chains compare it with a number up to this, or test it for yes if it is 1. They do not
  // use it if it is 0.
  int scale = 0;
};

std::span<const Fact> all_facts();
// These two take any letter case, and throw InputError for an unknown name.
const Fact& find_fact(std::string_view name);
Action find_action(std::string_view name);

// "FACT", "FACT > N", "FACT < N" or "move ACTION", perhaps after "not".
struct Condition {
  const Fact* fact = nullptr;  // Null for "move ACTION".
  Action move = Action::stand;
  bool below = false;
  bool negated = false;
  double threshold = 0;

  // Throws InputError.
  static Condition parse(std::string_view text);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool holds(const Position& position, Action action) const;
  bool operator==(const Condition&) const = default;
};

// Removes this word, in any letter case, and the space after it, if the text begins so.
bool take_word(std::string_view& text, std::string_view word);

}  // namespace icebreaker

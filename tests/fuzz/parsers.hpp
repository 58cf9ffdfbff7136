// Each parser of ours, with what the program goes on to do with its result.
#pragma once

#include <span>
#include <string>

namespace icebreaker {

struct Parser {
  std::string_view name;
  std::string (*sample)();  // A good input.
  // It may throw InputError and nothing else.
  void (*read)(const std::string& bytes);
};

std::span<const Parser> all_parsers();

}  // namespace icebreaker

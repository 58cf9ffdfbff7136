// What a page says first.
#pragma once

#include <string>
#include <vector>

namespace icebreaker {

struct Headline {
  std::string conclusion;
  std::vector<std::string> warnings;
};

}  // namespace icebreaker

#pragma once

#include <stdexcept>

#include "simulator/text/text.hpp"

namespace icebreaker {

// Something the user gave us is wrong. The message names the place and the remedy.
class InputError : public std::runtime_error {
 public:
  template <class... Parts>
  explicit InputError(std::string_view first, const Parts&... parts)
      : std::runtime_error(concat(first, parts...)) {}
};

}  // namespace icebreaker

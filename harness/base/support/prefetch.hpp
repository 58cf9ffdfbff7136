#pragma once

#include <cstddef>

namespace icebreaker {

// Starts to bring an object into the processor's cache, without waiting for it.
template <class T>
void prefetch(const T& object) {
  constexpr std::size_t line = 64;
  const char* const bytes = reinterpret_cast<const char*>(&object);
  for (std::size_t offset = 0; offset < sizeof(T); offset += line)
    __builtin_prefetch(bytes + offset);
  __builtin_prefetch(bytes + sizeof(T) - 1);
}

}  // namespace icebreaker

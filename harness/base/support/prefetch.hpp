#pragma once

#include <cstddef>
#include <span>

namespace icebreaker {

// Starts to bring some objects into the processor's cache, without waiting for them.
template <class T, std::size_t count>
void prefetch_all(std::span<T, count> objects) {
  constexpr std::size_t line = 64;
  const char* const bytes = reinterpret_cast<const char*>(objects.data());
  for (std::size_t offset = 0; offset < objects.size_bytes(); offset += line)
    __builtin_prefetch(bytes + offset);
  __builtin_prefetch(bytes + objects.size_bytes() - 1);
  asm volatile(
      "");  // Or GCC finds that a function which only prefetches does nothing, and drops its calls.
}

template <class T>
void prefetch(const T& object) {
  prefetch_all(std::span<const T, 1>(&object, 1));
}

// Of a large object, only the first bytes.
template <std::size_t bytes, class T>
void prefetch_start(const T& object) {
  static_assert(bytes <= sizeof(T));
  prefetch_all(std::span<const char, bytes>(reinterpret_cast<const char*>(&object), bytes));
}

}  // namespace icebreaker

#pragma once

#include <cstddef>
#include <span>

namespace icebreaker {

// Starts to bring some bytes into the processor's cache, without waiting for them.
inline void prefetch_bytes(const void* start, std::size_t count) {
  constexpr std::size_t line = 64;
  const char* const bytes = static_cast<const char*>(start);
  for (std::size_t offset = 0; offset < count; offset += line) __builtin_prefetch(bytes + offset);
  __builtin_prefetch(bytes + count - 1);
  // Or GCC finds that a function which only prefetches does nothing, and drops its calls.
  asm volatile("");
}

template <class T, std::size_t count>
void prefetch_all(std::span<T, count> objects) {
  prefetch_bytes(objects.data(), objects.size_bytes());
}

template <class T>
void prefetch(const T& object) {
  prefetch_bytes(&object, sizeof(T));
}

// Of a large object, only the first bytes.
template <std::size_t bytes, class T>
void prefetch_start(const T& object) {
  static_assert(bytes <= sizeof(T));
  prefetch_bytes(&object, bytes);
}

}  // namespace icebreaker

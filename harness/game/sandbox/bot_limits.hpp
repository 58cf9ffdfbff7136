// What a bot in a process of its own may use in one game. docs/submissions.md states these too.
#pragma once

#include <cstddef>
#include <cstdint>

namespace icebreaker::bot_limit {

inline constexpr int processes = 64;
inline constexpr int threads = 2048;
inline constexpr std::int64_t written_bytes = 1'000'000'000;
inline constexpr int written_files = 10'000;
inline constexpr std::size_t output_bytes = 1'000'000;

// These two are for a whole run. Past them the game counts, but no more is kept.
inline constexpr std::int64_t log_bytes = 20'000'000;
inline constexpr std::int64_t kept_bytes = 2'000'000'000;

}  // namespace icebreaker::bot_limit

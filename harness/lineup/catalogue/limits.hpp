// The competition's limits.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string_view>

namespace icebreaker {

enum class Rule : std::uint8_t {
  runs,
  initialize_time,
  frame_time,
  memory,
  threads,
  own_folder,
  file_size,
  name_length
};

inline constexpr std::array all_rules{Rule::runs,      Rule::initialize_time, Rule::frame_time,
                                      Rule::memory,    Rule::threads,         Rule::own_folder,
                                      Rule::file_size, Rule::name_length};

constexpr std::string_view name_of(Rule rule) {
  constexpr std::array<std::string_view, all_rules.size()> names{
      "no crash or hang",   "5 s to initialise",
      "16.5 ms a frame",    "1 GB of memory",
      "no threads",         "files in its own folder",
      "no file over 50 MB", "names under 20 characters"};
  return names[static_cast<std::size_t>(rule)];
}

namespace limit {
inline constexpr std::chrono::seconds initialize_time{5};
inline constexpr std::chrono::microseconds frame_time{16'500};
// The rules' units are read as decimal, the stricter way.
inline constexpr std::int64_t memory_bytes = 1'000'000'000;
inline constexpr std::int64_t file_bytes = 50'000'000;
inline constexpr std::size_t name_length = 19;
}  // namespace limit

}  // namespace icebreaker

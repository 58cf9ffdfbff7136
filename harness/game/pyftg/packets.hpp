// The framing of DareFightingICE 7's socket protocol. A packet is four little-endian bytes of
// length, and then that much proto3. Roles and marks are bare bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace icebreaker::pyftg {

inline constexpr int default_port = 31415;

// A connection's first byte.
enum class Role : std::uint8_t { player = 1, run_games, sound, spectator, shut_down };

// From the server, each comes before a packet or in its place.
inline constexpr char finished_mark = 0;
inline constexpr char message_mark = 1;

std::string packet_header(std::size_t body_size);
std::string packet(std::string_view body);

// Bytes as they arrive, taken out as marks and packets.
class Inbox {
 public:
  explicit Inbox(std::size_t largest_packet) : largest_packet_(largest_packet) {}

  void add(std::string_view bytes);
  // If so, there is a whole packet to take, or one to refuse, and no need to read more.
  [[nodiscard]] bool is_full() const;
  [[nodiscard]] bool is_empty() const { return taken_ == bytes_.size(); }

  // Nothing until it has all come.
  std::optional<char> take_byte();
  // Throws InputError as soon as a length is past the limit.
  std::optional<std::string> take_packet();

 private:
  std::string bytes_;
  std::size_t taken_ = 0;
  std::size_t largest_packet_;
};

}  // namespace icebreaker::pyftg

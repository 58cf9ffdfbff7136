#include "harness/game/pyftg/packets.hpp"

#include <boost/endian/conversion.hpp>

#include "simulator/error.hpp"

namespace icebreaker::pyftg {
namespace {

constexpr std::size_t length_bytes = 4;

}  // namespace

std::string packet_header(std::size_t body_size) {
  std::string bytes(length_bytes, '\0');
  boost::endian::store_little_u32(reinterpret_cast<unsigned char*>(bytes.data()),
                                  static_cast<std::uint32_t>(body_size));
  return bytes;
}

std::string packet(std::string_view body) { return packet_header(body.size()).append(body); }

void Inbox::add(std::string_view bytes) {
  bytes_.erase(0, taken_);
  taken_ = 0;
  bytes_ += bytes;
}

bool Inbox::is_full() const { return bytes_.size() - taken_ > length_bytes + largest_packet_; }

std::optional<char> Inbox::take_byte() {
  if (is_empty()) return std::nullopt;
  return bytes_[taken_++];
}

std::optional<std::string> Inbox::take_packet() {
  const std::string_view waiting = std::string_view(bytes_).substr(taken_);
  if (waiting.size() < length_bytes) return std::nullopt;
  const std::size_t size =
      boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(waiting.data()));
  if (size > largest_packet_)
    throw InputError("sent a packet of ", size, " bytes, and the limit is ", largest_packet_);
  if (waiting.size() < length_bytes + size) return std::nullopt;
  taken_ += length_bytes + size;
  return std::string(waiting.substr(length_bytes, size));
}

}  // namespace icebreaker::pyftg

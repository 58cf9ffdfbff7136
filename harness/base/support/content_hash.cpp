#include "harness/base/support/content_hash.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <boost/algorithm/hex.hpp>
#include <fstream>
#include <vector>

#include "harness/base/support/interrupt.hpp"

namespace icebreaker {
namespace {

std::string hexadecimal(XXH128_hash_t hash) {
  XXH128_canonical_t bytes;
  XXH128_canonicalFromHash(&bytes, hash);
  std::string digits;
  boost::algorithm::hex_lower(std::begin(bytes.digest), std::end(bytes.digest),
                              std::back_inserter(digits));
  return digits;
}

}  // namespace

std::string hash_of(std::string_view bytes) {
  return hexadecimal(XXH3_128bits(bytes.data(), bytes.size()));
}

std::string hash_of_file(const std::filesystem::path& path) {
  XXH3_state_t state{};
  XXH3_128bits_reset(&state);
  std::ifstream in(path, std::ios::binary);
  std::vector<char> chunk(1 << 18);
  while (in.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
    throw_if_interrupted();
    XXH3_128bits_update(&state, chunk.data(), in.gcount());
  }
  return hexadecimal(XXH3_128bits_digest(&state));
}

}  // namespace icebreaker

#include <boost/crc.hpp>
#include <boost/endian/conversion.hpp>
#include <memory>

#include "harness/game/screen/picture.hpp"
#include "simulator/error.hpp"

#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#ifndef __clang_analyzer__  // It would report on the library's own code.
#define STB_IMAGE_IMPLEMENTATION
#endif
#include <stb/stb_image.h>

namespace icebreaker {
namespace {

const stbi_uc* bytes_of(std::string_view text) {
  return reinterpret_cast<const stbi_uc*>(text.data());
}

[[noreturn]] void refuse_picture(const NamedText& file, std::string_view problem) {
  throw InputError(file.name, " ", problem, ". Copy it again from the game, or save it as PNG.");
}

// The decoder ignores the checksums, and so would draw a damaged file wrongly.
void require_whole_chunks(const NamedText& file) {
  constexpr std::size_t signature_bytes = 8;
  constexpr std::size_t word = 4;  // A chunk is its length, its type, its data and its checksum.
  std::string_view rest = std::string_view(file.text).substr(signature_bytes);
  while (true) {
    const std::size_t length = rest.size() < word ? 0 : boost::endian::load_big_u32(bytes_of(rest));
    if (rest.size() < length + 3 * word) refuse_picture(file, "is cut short");
    boost::crc_32_type sum;
    sum.process_bytes(rest.data() + word, word + length);
    if (sum.checksum() != boost::endian::load_big_u32(bytes_of(rest) + 2 * word + length))
      refuse_picture(file, "is damaged: a checksum is wrong");
    if (rest.substr(word, word) == "IEND") return;
    rest.remove_prefix(length + 3 * word);
  }
}

}  // namespace

void check_png(const NamedText& file) {
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(bytes_of(file.text), static_cast<int>(file.text.size()), &width,
                            &height, nullptr) == 0)
    refuse_picture(file, "is damaged, or is no PNG file");
  if (std::max(width, height) > longest_picture_side)
    throw InputError(file.name, " is ", width, " by ", height, " pixels, and the limit is ",
                     longest_picture_side, " each way. Make it smaller.");
  require_whole_chunks(file);
}

Picture decode_png(const NamedText& file) {
  constexpr int channels = 4;
  check_png(file);
  Picture picture{.file = file.name};
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(bytes_of(file.text), static_cast<int>(file.text.size()), &picture.width,
                            &picture.height, nullptr, channels),
      stbi_image_free);
  if (!decoded) refuse_picture(file, "is damaged");
  const auto at = [&](int x, int y) {
    return decoded.get() + (std::ptrdiff_t{y} * picture.width + x) * channels;
  };
  Area visible{picture.width, picture.height, 0, 0};
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x) {
      if (at(x, y)[3] == 0) continue;
      visible = {std::min(visible.left, x), std::min(visible.top, y),
                 std::max(visible.right, x + 1), y + 1};
    }
  }
  if (visible.is_empty()) return picture;
  picture.visible = visible;
  const auto in_a_plane = [](int lines) {
    return (lines + Picture::interlace - 1) / Picture::interlace;
  };
  picture.plane_width = in_a_plane(visible.width());
  picture.plane_size = picture.plane_width * in_a_plane(visible.height());
  picture.pixels.resize(std::size_t{picture.plane_size} * Picture::interlace * Picture::interlace);
  for (int y = visible.top; y < visible.bottom; ++y) {
    for (int x = visible.left; x < visible.right; ++x) {
      const stbi_uc* pixel = at(x, y);
      picture.pixels[picture.row_offset(y) + picture.column_offset(x)] =
          scaled(rgb(pixel[0], pixel[1], pixel[2]), pixel[3]);
    }
  }
  return picture;
}

}  // namespace icebreaker

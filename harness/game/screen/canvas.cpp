#include "harness/game/screen/canvas.hpp"

#include <cstring>
#include <optional>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

constexpr int fraction_bits = 16;
constexpr unsigned whole_line = 1U << fraction_bits;
constexpr unsigned half_line = whole_line / 2;

// These two round just as the server's resampling does, so keep their order of operations.
std::vector<std::int64_t> sampled_columns(ScreenShape shape) {
  const double p = static_cast<double>(shape.width) / stage_width;
  const double q = static_cast<double>(shape.height) / floor_y;
  const double r = 1 / (p * q);
  std::vector<std::int64_t> positions(shape.width);
  for (int i = 0; i < shape.width; ++i) {
    positions[i] = static_cast<std::int64_t>((0.5 * q * r - 0.5) * whole_line) +
                   i * static_cast<std::int64_t>(q * r * whole_line);
  }
  return positions;
}

std::vector<std::int64_t> sampled_rows(ScreenShape shape) {
  const double p = static_cast<double>(shape.width) / stage_width;
  const double q = static_cast<double>(shape.height) / floor_y;
  const double r = 1 / (p * q);
  std::vector<std::int64_t> positions(shape.height);
  for (int j = 0; j < shape.height; ++j)
    positions[j] = static_cast<std::int64_t>(((j + 0.5) * p * r - 0.5) * whole_line);
  return positions;
}

Pixel mixed(Pixel first, Pixel second, unsigned fraction) {
  if (first == second || fraction == 0) return first;
  Pixel result = 0;
  for (const int shift : {0, 8, 16}) {
    const unsigned sum = (first >> shift & 0xff) * (whole_line - fraction) +
                         (second >> shift & 0xff) * fraction + half_line;
    result |= sum >> fraction_bits << shift;
  }
  return result;
}

// As mixed() three times, for two neighbours above two others, if the fraction across is a half
// and the one down is a half or the least below that. The second breaks ties toward the upper row.
Pixel mixed_by_halves(const Pixel* upper, const Pixel* lower, bool is_below_half) {
  constexpr std::uint64_t low_bits = 0x0101'0101'0101'0101;
  const auto half_of = [](std::uint64_t bytes) { return (bytes & ~low_bits) >> 1; };
  const auto mean_up = [&](std::uint64_t a, std::uint64_t b) { return (a | b) - half_of(a ^ b); };
  std::uint64_t a = 0;
  std::uint64_t b = 0;
  std::memcpy(&a, upper, sizeof a);
  std::memcpy(&b, lower, sizeof b);
  std::uint64_t both = mean_up(a, b);
  if (is_below_half) {
    const std::uint64_t lower_is_greater = ((b & ~a) + half_of(b ^ ~a)) >> 7;
    both -= lower_is_greater & (a ^ b) & low_bits;
  }
  return static_cast<Pixel>(mean_up(both, both >> 32));
}

// Stretching is by the nearest pixel: of `size` lines, this one shows that of the `source` lines.
int source_line(int line, int source, int size) {
  return static_cast<int>(static_cast<unsigned>((2 * line + 1) * source) / (2U * size));
}

// The first line that shows this source line, or a later one.
int first_line_of(int line, int source, int size) {
  return (2 * size * line + source - 1) / (2 * source);
}

Pixel inverse_of(Pixel pixel) { return (pixel >> 24) * 0x010101 - (pixel & 0xffffff) + (pixel & 0xff000000); }

}  // namespace

void ScreenShape::check() const {
  if (std::min(width, height) < 1 || std::max(width, height) > longest_picture_side)
    throw InputError("A picture is from 1 to ", longest_picture_side, " pixels each way, not ",
                     width, " by ", height, ".");
}

Canvas& Canvas::of(ScreenShape shape) {
  thread_local std::optional<Canvas> canvas;
  if (!canvas || canvas->shape_ != shape) canvas.emplace(shape);
  return *canvas;
}

Canvas::Axis::Axis(const std::vector<std::int64_t>& positions, int length) : index_at(length + 1) {
  for (const std::int64_t position : positions) {
    const int line = static_cast<int>(position >> fraction_bits);
    const unsigned fraction = position & (whole_line - 1);
    const Tap& tap = taps.emplace_back(Tap{std::clamp(line, 0, length - 1),
                       std::clamp(line + (fraction > 0 ? 1 : 0), 0, length - 1), fraction});
    for (const int place : {tap.first, tap.second}) {
      if (places.empty() || place > places.back()) places.push_back(place);
    }
  }
  for (int place = 0; place <= length; ++place)
    index_at[place] = static_cast<int>(std::ranges::lower_bound(places, place) - places.begin());
  users.assign(places.size(), {INT32_MAX, 0});
  for (int line = 0; line < std::ssize(taps); ++line) {
    for (int* index : {&taps[line].first, &taps[line].second}) {
      *index = index_at[*index];
      users[*index] = {std::min(users[*index].first, line), line + 1};
    }
  }
}

Canvas::Canvas(ScreenShape shape)
    : shape_(shape),
      columns_(sampled_columns(shape), stage_width),
      rows_(sampled_rows(shape), floor_y),
      mixes_by_halves_(
          std::ranges::all_of(columns_.taps, [](const Tap& tap) {
            return tap.fraction == half_line && tap.second == tap.first + 1; }) &&
          std::ranges::all_of(rows_.taps, [](const Tap& tap) {
            return tap.fraction == half_line || tap.fraction == half_line - 1; })),
      cells_(columns_.places.size() * rows_.places.size()),
      source_columns_(columns_.places.size()) {}

Area Canvas::touch(const Area& area) {
  const Area cells{columns_.index_from(area.left), rows_.index_from(area.top),
                   columns_.index_from(area.right), rows_.index_from(area.bottom)};
  if (cells.is_empty()) return {};
  const auto holds = [&](const Area& earlier) {
    return earlier.left <= cells.left && earlier.top <= cells.top && earlier.right >= cells.right &&
           earlier.bottom >= cells.bottom;
  };
  if (std::ranges::none_of(touched_, holds)) touched_.push_back(cells);
  return cells;
}

void Canvas::draw(const Placement& placement) {
  const auto& [picture, area, mirror, inverted] = placement;
  const int width = area.width();
  const int height = area.height();
  const int source_width = mirror == Placement::Mirror::half_the_area ? width / 2 : picture->width;
  const bool is_mirrored = mirror != Placement::Mirror::none;
  const Area& visible = picture->visible;
  const int end = std::min(visible.right, source_width);
  if (area.is_empty() || visible.left >= end) return;
  const auto column_of = [&](int source) {
    return area.left + first_line_of(is_mirrored ? source_width - source : source, source_width, width);
  };
  const auto row_of = [&](int source) { return area.top + first_line_of(source, picture->height, height); };
  const Area cells = touch({column_of(is_mirrored ? end : visible.left), row_of(visible.top),
                            column_of(is_mirrored ? visible.left : end), row_of(visible.bottom)});
  int* const sources = source_columns_.data();
  for (int column = cells.left; column < cells.right; ++column) {
    const int source = source_line(columns_.places[column] - area.left, source_width, width);
    sources[column] = (is_mirrored ? source_width - 1 - source : source) - visible.left;
  }
  for (int row = cells.top; row < cells.bottom; ++row) {
    const std::ptrdiff_t source = source_line(rows_.places[row] - area.top, picture->height, height);
    const Pixel* from = picture->pixels.data() + (source - visible.top) * visible.width();
    Pixel* line = row_at(row);
    for (int column = cells.left; column < cells.right; ++column) {
      Pixel pixel = from[sources[column]];
      if (inverted) pixel = inverse_of(pixel);
      line[column] = line[column] == 0 ? pixel : pixel + scaled(line[column], 255 - (pixel >> 24));
    }
  }
}

template <bool grey, bool by_halves>
void Canvas::resample(const Area& cells, std::uint8_t* picture) {
  const int left = columns_.users[cells.left].first;
  const int right = columns_.users[cells.right - 1].second;
  const int bottom = rows_.users[cells.bottom - 1].second;
  const Tap* const columns = columns_.taps.data();
  for (int y = rows_.users[cells.top].first; y < bottom; ++y) {
    const Tap down = rows_.taps[y];
    const Pixel* upper = row_at(down.first);
    const Pixel* lower = row_at(down.second);
    std::uint8_t* out = picture + (std::ptrdiff_t{y} * shape_.width + left) * (grey ? 1 : 3);
    for (int x = left; x < right; ++x) {
      const auto [first, second, across] = columns[x];
      const Pixel pixel =
          by_halves ? mixed_by_halves(upper + first, lower + first, down.fraction < half_line)
                    : mixed(mixed(upper[first], lower[first], down.fraction),
                            mixed(upper[second], lower[second], down.fraction), across);
      const unsigned red = pixel & 0xff;
      const unsigned green = pixel >> 8 & 0xff;
      const unsigned blue = pixel >> 16 & 0xff;
      if constexpr (grey) {
        *out++ = (77 * red + 150 * green + 29 * blue + 128) >> 8;
      } else {
        for (const unsigned channel : {red, green, blue}) *out++ = channel;
      }
    }
  }
}

void Canvas::finish(std::span<std::uint8_t> picture) {
  const auto resample_area =
      shape_.grey ? (mixes_by_halves_ ? &Canvas::resample<true, true> : &Canvas::resample<true, false>)
                  : (mixes_by_halves_ ? &Canvas::resample<false, true> : &Canvas::resample<false, false>);
  std::ranges::fill(picture, 0);
  for (const Area& cells : touched_) (this->*resample_area)(cells, picture.data());
  for (const Area& cells : touched_) {
    for (int row = cells.top; row < cells.bottom; ++row)
      std::fill_n(row_at(row) + cells.left, cells.width(), 0);
  }
  touched_.clear();
}

}  // namespace icebreaker

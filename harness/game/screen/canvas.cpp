#include "harness/game/screen/canvas.hpp"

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

// Stretching is by the nearest pixel: of `size` lines, this one shows that of the `source` lines.
int source_line(int line, int source, int size) {
  return static_cast<int>(static_cast<unsigned>((2 * line + 1) * source) / (2U * size));
}

// The first line that shows this source line, or a later one.
int first_line_of(int line, int source, int size) {
  return (2 * size * line + source - 1) / (2 * source);
}

Pixel inverse_of(Pixel pixel) {
  return (pixel >> 24) * 0x010101 - (pixel & 0xffffff) + (pixel & 0xff000000);
}

}  // namespace

void ScreenShape::check() const {
  if (std::min(width, height) < 1 || std::max(width, height) > longest_picture_side)
    throw InputError("A picture is from 1 to ", longest_picture_side, " pixels each way, not ",
                     width, " by ", height, ".");
}

Canvas& Canvas::of(ScreenShape shape) {
  thread_local std::optional<Canvas> canvas;
  if (!canvas || canvas->shape_ != shape) canvas.emplace(shape, best_instruction_set());
  return *canvas;
}

Canvas::Axis::Axis(const std::vector<std::int64_t>& positions, int length) : index_at(length + 1) {
  for (const std::int64_t position : positions) {
    const int line = static_cast<int>(position >> fraction_bits);
    const unsigned fraction = position & (whole_line - 1);
    const Tap& tap =
        taps.emplace_back(Tap{std::clamp(line, 0, length - 1),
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

Canvas::Canvas(ScreenShape shape, InstructionSet set)
    : shape_(shape),
      columns_(sampled_columns(shape), stage_width),
      rows_(sampled_rows(shape), floor_y),
      kernels_(canvas_kernels(set)),
      cells_(columns_.places.size() * rows_.places.size() + kernel_run),
      source_columns_(columns_.places.size() + kernel_run),
      source_rows_(rows_.places.size()) {
  const auto is_in_pairs = [](const Axis& axis, unsigned least_fraction) {
    return axis.places.size() == 2 * axis.taps.size() &&
           std::ranges::all_of(axis.taps, [&](const Tap& tap) {
             return tap.fraction >= least_fraction && tap.fraction <= half_line;
           });
  };
  if (kernels_ == nullptr || !shape.grey || !is_in_pairs(columns_, half_line) ||
      !is_in_pairs(rows_, half_line - 1))
    return;
  for (const Tap& tap : rows_.taps) rounds_up_.push_back(tap.fraction == half_line ? 1 : 0);
}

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
    return area.left +
           first_line_of(is_mirrored ? source_width - source : source, source_width, width);
  };
  const auto row_of = [&](int source) {
    return area.top + first_line_of(source, picture->height, height);
  };
  const Area cells = touch({column_of(is_mirrored ? end : visible.left), row_of(visible.top),
                            column_of(is_mirrored ? visible.left : end), row_of(visible.bottom)});
  if (cells.is_empty()) return;
  int* const sources = source_columns_.data();
  for (int column = cells.left; column < cells.right; ++column) {
    const int source = source_line(columns_.places[column] - area.left, source_width, width);
    sources[column] = picture->column_offset(is_mirrored ? source_width - 1 - source : source);
  }
  const Pixel** const lines = source_rows_.data();
  for (int row = cells.top; row < cells.bottom; ++row) {
    lines[row] =
        picture->pixels.data() +
        picture->row_offset(source_line(rows_.places[row] - area.top, picture->height, height));
    // The sprites do not fit in the cache. The first and last columns show which planes are read.
    for (const int column : {cells.left, cells.left + 1, cells.right - 2, cells.right - 1})
      __builtin_prefetch(lines[row] + sources[std::clamp(column, cells.left, cells.right - 1)]);
  }
  if (kernels_ != nullptr) {
    std::fill_n(sources + cells.right, kernel_run, 0);
    return kernels_->blend(rows_of(cells), lines + cells.top, sources + cells.left, inverted);
  }
  for (int row = cells.top; row < cells.bottom; ++row) {
    Pixel* line = row_at(row);
    for (int column = cells.left; column < cells.right; ++column) {
      const Pixel pixel = lines[row][sources[column]];
      line[column] =
          (inverted ? inverse_of(pixel) : pixel) + scaled(line[column], 255 - (pixel >> 24));
    }
  }
}

void Canvas::resample(const Area& cells, std::uint8_t* picture) {
  Area result{columns_.users[cells.left].first, rows_.users[cells.top].first,
              columns_.users[cells.right - 1].second, rows_.users[cells.bottom - 1].second};
  const auto row_of = [&](std::ptrdiff_t y) {
    return picture + (y * shape_.width + result.left) * shape_.channels();
  };
  if (const int runs = (result.width() + kernel_run - 1) / kernel_run;
      !rounds_up_.empty() && runs * kernel_run <= shape_.width) {
    result.left = std::min(result.left, shape_.width - runs * kernel_run);
    return kernels_->halve_to_grey(
        rows_of({2 * result.left, 2 * result.top, 2 * (result.left + runs * kernel_run),
                 2 * result.bottom}),
        &rounds_up_[result.top], row_of(result.top), shape_.width);
  }
  const std::span taps = std::span(columns_.taps).subspan(result.left, result.width());
  const bool is_grey = shape_.grey;
  for (int y = result.top; y < result.bottom; ++y) {
    const Tap down = rows_.taps[y];
    const Pixel* upper = row_at(down.first);
    const Pixel* lower = row_at(down.second);
    std::uint8_t* out = row_of(y);
    for (const auto [first, second, across] : taps) {
      const Pixel pixel = mixed(mixed(upper[first], lower[first], down.fraction),
                                mixed(upper[second], lower[second], down.fraction), across);
      const unsigned red = pixel & 0xff;
      const unsigned green = pixel >> 8 & 0xff;
      const unsigned blue = pixel >> 16 & 0xff;
      if (is_grey) {
        *out++ = (77 * red + 150 * green + 29 * blue + 128) >> 8;
      } else {
        for (const unsigned channel : {red, green, blue}) *out++ = channel;
      }
    }
  }
}

void Canvas::finish(std::span<std::uint8_t> picture) {
  std::ranges::fill(picture, 0);
  for (const Area& cells : touched_) resample(cells, picture.data());
  for (const Area& cells : touched_) {
    for (int row = cells.top; row < cells.bottom; ++row)
      std::fill_n(row_at(row) + cells.left, cells.width(), 0);
  }
  touched_.clear();
}

}  // namespace icebreaker

// The product of two factors.

constexpr hn::ScalableTag<std::int16_t> shorts;
using S = hn::Vec<decltype(shorts)>;
constexpr int short_count = static_cast<int>(hn::MaxLanes(shorts));

// Each product is rounded to its top 16 bits, so a sum counts in units of this.
constexpr float product_unit = 0x1p15F;

// Rows go through each of the two stages in groups, so that each stage is a tight loop.
constexpr int group_rows = 16;
using GroupSums = std::array<FixedColumns::BlockRow, group_rows>;

// `width` sums of each row. They stay in registers while its terms go by.
template <int width>
HWY_NOINLINE void add_terms(const FixedRows::Term* terms, std::span<const int> ends, int start,
                            const std::int16_t* block, GroupSums& result) {
  const FixedRows::Term* term = terms + start;
  for (FixedColumns::BlockRow* out = result.data(); const int end : ends) {
    std::array<S, width / short_count> sums;
    sums.fill(hn::Zero(shorts));
    while (term != terms + end) {
      for (int i = 0; i < FixedRows::group; ++i, ++term) {
        const S value = hn::Set(shorts, term->value);
        const std::int16_t* const factors = block + std::size_t{term->offset} * 4;
        for (std::size_t part = 0; part < sums.size(); ++part)
          sums[part] += hn::MulFixedPoint15(value, hn::Load(shorts, factors + part * short_count));
      }
    }
    for (std::size_t part = 0; part < sums.size(); ++part)
      hn::Store(sums[part], shorts, out->values + part * short_count);
    ++out;
  }
}

// `width` results of one row, from the column `first` on.
template <int width>
HWY_INLINE void finish(const std::int16_t* sums, float row_scale, const float* column_scales,
                       const Epilogue& epilogue, int row, int first, float* out) {
  constexpr hn::Rebind<std::int16_t, decltype(tag)> narrow;
  const auto at = [&](const float* values, std::size_t part)
                      HWY_ATTR { return hn::Load(floats, values + first + part * lane_count); };
  std::array<F, width / lane_count> values;
  for (std::size_t part = 0; part < values.size(); ++part) {
    const V sum = hn::PromoteTo(tag, hn::Load(narrow, sums + part * lane_count));
    values[part] = hn::ConvertTo(floats, sum) * (each(row_scale) * at(column_scales, part));
  }
  if (const Matrix* addend = epilogue.addend) {
    const float* const added = (*addend)[addend->rows() == 1 ? 0 : row].data();
    for (std::size_t part = 0; part < values.size(); ++part)
      values[part] = hn::MulAdd(at(added, part), each(epilogue.addend_scale), values[part]);
  }
  if (epilogue.rectify) {
    for (F& value : values) value = hn::IfThenZeroElse(value < each(0), value);
  }
  if (epilogue.gate != nullptr) {
    const float* const gates = (*epilogue.gate)[row].data();
    for (std::size_t part = 0; part < values.size(); ++part)
      values[part] = hn::IfThenZeroElse(at(gates, part) == each(0), values[part]);
  }
  for (std::size_t part = 0; part < values.size(); ++part)
    hn::Store(values[part], floats, out + first + part * lane_count);
  for (int i = width; i < FloatBlock::size; i += lane_count)
    hn::Store(each(0), floats, out + first + i);
}

template <int width>
HWY_INLINE void multiply_block(const FixedRows& left, const FixedColumns& right,
                               const Epilogue& epilogue, int first, Matrix& result) {
  const std::int16_t* const block = right.blocks[first / FloatBlock::size * right.rows].values;
  for (int top = 0; top < left.rows(); top += group_rows) {
    const int rows = std::min(group_rows, left.rows() - top);
    GroupSums sums;
    add_terms<width>(left.terms.data(), std::span(left.starts).subspan(top + 1, rows),
                     left.starts[top], block, sums);
    for (int row = top; row < top + rows; ++row) {
      finish<width>(sums[row - top].values, epilogue.scale * product_unit * left.scales[row],
                    right.scales[0].data(), epilogue, row, first, result[row].data());
    }
  }
}

std::int64_t multiply(const FixedRows& left, const FixedColumns& right, const Epilogue& epilogue,
                      Matrix& result) {
  constexpr int half_block = FloatBlock::size / 2;
  const int columns = right.scales.columns();
  result.reshape(left.rows(), columns);
  for (int first = 0; first < columns; first += FloatBlock::size) {
    if (columns - first > half_block) {
      multiply_block<FloatBlock::size>(left, right, epilogue, first, result);
    } else {
      multiply_block<half_block>(left, right, epilogue, first, result);
    }
  }
  return std::int64_t{left.starts.back()} * columns;
}

double spin(int rounds) {
  constexpr int chains = 12;  // Enough to hide the latency of both operations.
  const S half = hn::Set(shorts, 1 << 14);
  std::array<S, chains> sums;
  for (int chain = 0; chain < chains; ++chain) sums[chain] = hn::Set(shorts, -chain);
  for (int round = 0; round < rounds; ++round) {
#pragma GCC unroll 12
    for (int chain = 0; chain < chains; ++chain)
      sums[chain] = hn::MulFixedPoint15(sums[chain], half) - half;
  }
  // Each sum has come to the same number below 0, which the compiler cannot know.
  S highest = sums[0];
#pragma GCC unroll 12
  for (int chain = 0; chain < chains; ++chain) highest = hn::Max(highest, sums[chain]);
  return static_cast<double>(hn::CountTrue(shorts, highest < hn::Zero(shorts))) * chains * rounds;
}

// From floats to the two kinds of factor.

// The norm of each row and column. It leaves room for what rounding adds.
constexpr float fixed_norm = 31000;
// Anything with a smaller squared norm is taken for zeros.
constexpr float least_square = 1e-30F;

HWY_INLINE F each(float value) { return hn::Set(floats, value); }

// For a product that fits 16 bits. Adding 1.5 * 2^23 rounds it into the float's low bits.
HWY_INLINE V rounded_product(F value, F factor) {
  const F shift = each(0x1.8p23F);
  return hn::BitCast(tag, hn::MulAdd(value, factor, shift)) - hn::BitCast(tag, shift);
}

// In squares of four by four.
void transpose(const Matrix& from, Matrix& to) {
  to.reshape(from.columns(), from.rows());
  const int rows = from.rows();
  const int columns = from.columns();
  int first = 0;
#if HWY_TARGET != HWY_SCALAR
  constexpr hn::Full128<float> quad;
  constexpr hn::Full128<double> pair;
  const std::ptrdiff_t from_stride = from.row_blocks() * FloatBlock::size;
  const std::ptrdiff_t to_stride = to.row_blocks() * FloatBlock::size;
  // A cache line of each row of the result is written at a time.
  constexpr int line = 16;
  for (; first + line <= rows; first += line) {
    for (int column = 0; column < columns; column += 4) {
      for (int row = first; row < first + line; row += 4) {
        const float* const in = from[0].data() + row * from_stride + column;
        float* const out = to[0].data() + column * to_stride + row;
        const auto load = [&](int i) HWY_ATTR { return hn::Load(quad, in + i * from_stride); };
        const auto store = [&](auto values, int i) HWY_ATTR {
          if (column + i < columns) hn::Store(hn::BitCast(quad, values), quad, out + i * to_stride);
        };
        const auto low_01 = hn::BitCast(pair, hn::InterleaveLower(quad, load(0), load(1)));
        const auto low_23 = hn::BitCast(pair, hn::InterleaveLower(quad, load(2), load(3)));
        const auto high_01 = hn::BitCast(pair, hn::InterleaveUpper(quad, load(0), load(1)));
        const auto high_23 = hn::BitCast(pair, hn::InterleaveUpper(quad, load(2), load(3)));
        store(hn::InterleaveLower(pair, low_01, low_23), 0);
        store(hn::InterleaveUpper(pair, low_01, low_23), 1);
        store(hn::InterleaveLower(pair, high_01, high_23), 2);
        store(hn::InterleaveUpper(pair, high_01, high_23), 3);
      }
    }
  }
#endif
  for (int column = 0; column < columns; ++column) {
    float* const out = to[column].data();
    for (int row = first; row < rows; ++row) out[row] = from[row][column];
    std::fill(out + rows, out + to.row_blocks() * FloatBlock::size, 0.0F);
  }
}

HWY_INLINE float square_of(const float* row, int blocks) {
  constexpr int chains = 4;
  std::array<F, chains> sums{each(0), each(0), each(0), each(0)};
  for (int first = 0; first < blocks * FloatBlock::size; first += chains * lane_count) {
    for (int chain = 0; chain < chains; ++chain) {
      const F values = hn::Load(floats, row + first + chain * lane_count);
      sums[chain] = hn::MulAdd(values, values, sums[chain]);
    }
  }
  return hn::GetLane(hn::SumOfLanes(floats, (sums[0] + sums[1]) + (sums[2] + sums[3])));
}

void round_rows(const Matrix& from, FixedRows& to) {
  constexpr int offset_step = sizeof(FixedColumns::BlockRow) / 8;
  static_assert(offset_step * (FixedRows::most_columns - 1) <= UINT16_MAX);
  const int columns = from.columns();
  const std::size_t room = from.rows() * (columns + FixedRows::group) + lane_count;
  if (to.terms.size() < room) to.terms.resize(room);
  to.starts.resize(from.rows() + 1);
  to.scales.resize(from.rows());
  // Apart from the rest, so that nothing waits for a square root.
  for (int row = 0; row < from.rows(); ++row) {
    const float square = square_of(from[row].data(), from.row_blocks());
    to.scales[row] = std::sqrt(std::max(square, least_square)) / fixed_norm;
  }
  auto* const terms = reinterpret_cast<Lane*>(to.terms.data());
  const V first_offsets = hn::ShiftLeft<16>(hn::Iota(tag, 0) * all(offset_step));
  int kept = 0;
  for (int row = 0; row < from.rows(); ++row) {
    const float* const values = from[row].data();
    const F factor = each(1 / to.scales[row]);
    V offsets = first_offsets;
    for (int column = 0; column < columns; column += lane_count) {
      const V rounded = rounded_product(hn::Load(floats, values + column), factor) & UINT16_MAX;
      const M wanted = rounded > 0;
      hn::StoreU(compress(rounded | offsets, wanted), tag, terms + kept);
      kept += static_cast<int>(hn::CountTrue(tag, wanted));
      offsets = offsets + (lane_count * offset_step << 16);
    }
    std::fill_n(terms + kept, FixedRows::group, 0);
    to.starts[row + 1] = kept = (kept + FixedRows::group - 1) & -FixedRows::group;
  }
}

void round_columns(const Matrix& from, FixedColumns& to) {
  constexpr hn::Rebind<std::int16_t, decltype(tag)> narrow;
  const int rows = to.rows = from.rows();
  to.blocks.resize(from.row_blocks() * rows);
  to.scales.reshape(1, from.columns());
  for (int first = 0; first < from.row_blocks() * FloatBlock::size; first += strip_floats) {
    Strip factors;
    factors.fill(each(0));
    for (int row = 0; row < rows; ++row) {
      const Strip values = load_strip(from[row].data() + first);
      for (int part = 0; part < strip_vectors; ++part)
        factors[part] = hn::MulAdd(values[part], values[part], factors[part]);
    }
    for (int part = 0; part < strip_vectors; ++part) {
      const F scale = hn::Sqrt(hn::Max(each(least_square), factors[part])) / each(fixed_norm);
      hn::Store(scale, floats, to.scales[0].data() + first + part * lane_count);
      factors[part] = each(1) / scale;
    }
    FixedColumns::BlockRow* const block = to.blocks.data() + first / FloatBlock::size * rows;
    for (int row = 0; row < rows; ++row) {
      const float* const values = from[row].data() + first;
      std::int16_t* const out = block[row].values + first % FloatBlock::size;
      for (int part = 0; part < strip_vectors; ++part) {
        const V rounded =
            rounded_product(hn::Load(floats, values + part * lane_count), factors[part]);
        hn::Store(hn::DemoteTo(narrow, rounded), narrow, out + part * lane_count);
      }
    }
  }
}

void add_rows(const Matrix& from, Matrix& sums) {
  for (int first = 0; first < from.columns(); first += strip_floats) {
    Strip total = load_strip(sums[0].data() + first);
    for (int row = 0; row < from.rows(); ++row) {
      const Strip values = load_strip(from[row].data() + first);
      for (int part = 0; part < strip_vectors; ++part) total[part] += values[part];
    }
    for (int part = 0; part < strip_vectors; ++part)
      hn::Store(total[part], floats, sums[0].data() + first + part * lane_count);
  }
}

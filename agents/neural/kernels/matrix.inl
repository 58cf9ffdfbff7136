// Products of sparse rows with packed weights.

constexpr hn::ScalableTag<float> floats;
using F = hn::Vec<decltype(floats)>;

// As much of a block as stays in registers.
constexpr int strip_vectors = std::min(8, FloatBlock::size / lane_count);
constexpr int strip_floats = strip_vectors * lane_count;
using Strip = std::array<F, strip_vectors>;

HWY_INLINE Strip load_strip(const float* from) {
  Strip strip;
  for (int part = 0; part < strip_vectors; ++part)
    strip[part] = hn::Load(floats, from + part * lane_count);
  return strip;
}

#if HWY_TARGET <= HWY_AVX3

template <class Vector>
HWY_INLINE Vector compress(Vector values, M wanted) {
  return hn::Compress(values, hn::RebindMask(hn::DFromV<Vector>(), wanted));
}

#else

// For each mask, the numbers of its lanes. Highway 1.0 would copy its own table on every call.
alignas(64) constexpr auto lanes_of_mask = [] {
  std::array<std::array<Lane, lane_count>, 1 << lane_count> table{};
  for (int mask = 0; mask < 1 << lane_count; ++mask) {
    for (int lane = 0, kept = 0; lane < lane_count; ++lane) {
      if ((mask >> lane & 1) != 0) table[mask][kept++] = lane;
    }
  }
  return table;
}();

template <class Vector>
HWY_INLINE Vector compress(Vector values, M wanted) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(tag, wanted, bits.data());
  return hn::TableLookupLanes(
      values, hn::SetTableIndices(hn::DFromV<Vector>(), lanes_of_mask[bits[0]].data()));
}

#endif

void drop_zeros(const Matrix& dense, SparseRows& sparse) {
  const std::size_t room = dense.rows() * dense.columns() + lane_count;
  if (sparse.values.size() < room) {
    sparse.values.resize(room);
    sparse.offsets.resize(room);
  }
  sparse.starts.resize(dense.rows() + 1);
  float* const kept_values = sparse.values.data();
  std::int32_t* const kept_offsets = sparse.offsets.data();
  const int columns = dense.columns();
  const V first_offsets = hn::Iota(tag, 1) * all(PackedWeights::offset_of(0));
  int kept = 0;
  for (int row = 0; row < dense.rows(); ++row) {
    const float* const from = dense[row].data();
    V offsets = first_offsets;
    for (int column = 0; column < columns; column += lane_count) {
      const F values = hn::Load(floats, from + column);
      const M wanted = unless(offsets < PackedWeights::offset_of(columns),
                              hn::RebindMask(tag, values == hn::Zero(floats)));
      hn::StoreU(compress(values, wanted), floats, kept_values + kept);
      hn::StoreU(compress(offsets, wanted), tag, kept_offsets + kept);
      kept += static_cast<int>(hn::CountTrue(tag, wanted));
      offsets = offsets + lane_count * FloatBlock::size;
    }
    sparse.starts[row + 1] = kept;
  }
}

void multiply(const SparseRows& inputs, const PackedWeights& weights, bool rectify,
              Matrix& outputs) {
  outputs.reshape(inputs.rows(), weights.outputs());
  for (int first = 0; first < weights.outputs(); first += strip_floats) {
    const float* const biases = weights.block(first / FloatBlock::size) + first % FloatBlock::size;
    for (int row = 0; row < inputs.rows(); ++row) {
      Strip sums = load_strip(biases);
      for (int term = inputs.starts[row]; term < inputs.starts[row + 1]; ++term) {
        const F input = hn::Set(floats, inputs.values[term]);
        const Strip factors = load_strip(biases + inputs.offsets[term]);
        for (int part = 0; part < strip_vectors; ++part) sums[part] += factors[part] * input;
      }
      float* const to = outputs[row].data() + first;
      for (int part = 0; part < strip_vectors; ++part) {
        const F sum = sums[part];
        hn::Store(rectify ? hn::IfThenZeroElse(sum < hn::Zero(floats), sum) : sum, floats,
                  to + part * lane_count);
      }
    }
  }
}

void add_gradient(const SparseRows& inputs, const Matrix& of_outputs, PackedWeights& of_weights) {
  const float* const values = inputs.values.data();
  const std::int32_t* const offsets = inputs.offsets.data();
  for (int first = 0; first < of_weights.outputs(); first += strip_floats) {
    float* const biases = of_weights.block(first / FloatBlock::size) + first % FloatBlock::size;
    for (int row = 0; row < inputs.rows(); ++row) {
      const Strip slopes = load_strip(of_outputs[row].data() + first);
      const auto add = [&](float* to, F input) HWY_ATTR {
        const Strip sums = load_strip(to);
        for (int part = 0; part < strip_vectors; ++part)
          hn::Store(sums[part] + slopes[part] * input, floats, to + part * lane_count);
      };
      add(biases, hn::Set(floats, 1));
      const int end = inputs.starts[row + 1];
      for (int term = inputs.starts[row]; term < end; ++term)
        add(biases + offsets[term], hn::Set(floats, values[term]));
    }
  }
}

double spin(int rounds) {
  constexpr int chains = 12;  // Enough to hide the latency of both operations.
  const F half = hn::Set(floats, 0.5F);
  std::array<F, chains> sums;
  for (int chain = 0; chain < chains; ++chain) sums[chain] = hn::Iota(floats, float(chain));
  for (int round = 0; round < rounds; ++round) {
    for (F& sum : sums) sum = sum * half + half;
  }
  // Each sum has come to 1, which the compiler cannot know.
  F total = hn::Zero(floats);
  for (const F sum : sums) total += sum;
  return static_cast<double>(hn::GetLane(hn::SumOfLanes(floats, total))) * rounds;
}

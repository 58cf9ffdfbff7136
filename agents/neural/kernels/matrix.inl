// Products of sparse rows with packed weights.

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

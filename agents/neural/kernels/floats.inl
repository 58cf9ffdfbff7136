// What the kernels that play and those that learn both do with rows of floats.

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

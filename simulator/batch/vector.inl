// What the vector rules need besides operators.

// `value` where the flag is set, and its negative elsewhere.
HWY_INLINE V signed_by(V positive, V value) { return positive - (value ^ positive); }
HWY_INLINE V is_negative(V value) { return hn::ShiftRight<15>(value); }
// Toward zero, as the engine divides.
HWY_INLINE V half(V value) { return hn::ShiftRight<1>(value - hn::ShiftRight<15>(value)); }

HWY_INLINE std::uint32_t bits_of(M mask) {
#if HWY_TARGET == HWY_AVX2
  // Highway 1.0 goes through memory in a way that stalls.
  return _pext_u32(_mm256_movemask_epi8(mask.raw), 0x55555555U);
#elif HWY_TARGET == HWY_AVX3
  return mask.raw;
#else
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return bytes[0];
#endif
}

HWY_INLINE int lane_of(const V& vector, int lane) {
  std::int16_t value = 0;
  std::memcpy(&value, reinterpret_cast<const char*>(&vector) + lane * sizeof value, sizeof value);
  return value;
}

HWY_INLINE void set_lane(V& vector, int lane, std::int16_t value) {
  std::memcpy(reinterpret_cast<char*>(&vector) + lane * sizeof value, &value, sizeof value);
}

// From a table of 16 bytes. The index's top bit makes the high byte 0. The index must be below 16,
// since x86 wraps a larger one and NEON gives 0.
template <class Byte>
HWY_INLINE V look_up(const std::array<Byte, 16>& table, V index) {
  const hn::Repartition<std::uint8_t, decltype(tag)> bytes;
  const auto entries = hn::LoadDup128(bytes, reinterpret_cast<const std::uint8_t*>(table.data()));
  return hn::BitCast(tag,
                     hn::TableLookupBytes(entries, hn::BitCast(bytes, index | all(INT16_MIN))));
}

#if HWY_TARGET != HWY_AVX3

using Values = std::array<std::int16_t, lane_count>;

HWY_INLINE void spill(V vector, Values& values) {
  hn::StoreU(vector, tag, values.data());
  asm("" : "+m"(values));  // Reading lanes from memory is cheaper than extracting them.
}

// Where each lane's row begins in a table, whose rows have eight numbers.
using RowNumbers = Values;

HWY_INLINE void find_rows(V action, RowNumbers& numbers) {
  spill(hn::ShiftLeft<3>(action), numbers);
}

struct Pair {
  V low, high;
};

template <class Unit>
HWY_INLINE Pair interleave(V a, V b) {
  const hn::Repartition<Unit, decltype(tag)> units;
  const auto first = hn::BitCast(units, a);
  const auto second = hn::BitCast(units, b);
  return {hn::BitCast(tag, hn::InterleaveLower(units, first, second)),
          hn::BitCast(tag, hn::InterleaveUpper(units, first, second))};
}

// Eight by eight, within each 128-bit block.
template <class Eight>
HWY_INLINE Eight transposed(auto row) {
  const Pair r01 = interleave<std::int16_t>(row(0), row(1));
  const Pair r23 = interleave<std::int16_t>(row(2), row(3));
  const Pair r45 = interleave<std::int16_t>(row(4), row(5));
  const Pair r67 = interleave<std::int16_t>(row(6), row(7));
  const Pair upper_left = interleave<std::int32_t>(r01.low, r23.low);
  const Pair upper_right = interleave<std::int32_t>(r01.high, r23.high);
  const Pair lower_left = interleave<std::int32_t>(r45.low, r67.low);
  const Pair lower_right = interleave<std::int32_t>(r45.high, r67.high);
  const Pair c01 = interleave<std::int64_t>(upper_left.low, lower_left.low);
  const Pair c23 = interleave<std::int64_t>(upper_left.high, lower_left.high);
  const Pair c45 = interleave<std::int64_t>(upper_right.low, lower_right.low);
  const Pair c67 = interleave<std::int64_t>(upper_right.high, lower_right.high);
  return {c01.low, c01.high, c23.low, c23.high, c45.low, c45.high, c67.low, c67.high};
}

// address(lane) has eight numbers of that lane's. Returns a vector for each of the eight.
template <class Eight>
HWY_INLINE Eight gather_rows(auto address) {
  return transposed<Eight>([&](int lane) HWY_ATTR __attribute__((always_inline)) {
    const hn::Full128<std::int16_t> block;
    const auto first = hn::LoadU(block, address(lane));
#if HWY_TARGET == HWY_AVX2
    return hn::Combine(tag, hn::LoadU(block, address(lane + 8)), first);
#else
    return first;
#endif
  });
}

#endif

HWY_INLINE const std::int16_t* numbers_of(const auto& row) {
  return reinterpret_cast<const std::int16_t*>(&row);
}

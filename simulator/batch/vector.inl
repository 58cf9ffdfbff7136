// What the vector rules need besides operators: above all, the table look-up.

// `value` where the flag is set, and its negative elsewhere.
HWY_INLINE V signed_by(V positive, V value) { return positive - (value ^ positive); }
HWY_INLINE V is_negative(V value) { return hn::ShiftRight<15>(value); }
// Toward zero, as the engine divides.
HWY_INLINE V half(V value) { return hn::ShiftRight<1>(value - hn::ShiftRight<15>(value)); }

HWY_INLINE std::uint32_t bits_of(M mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(tag, mask, bytes.data());
  return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(bytes));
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

// What selects an action's row in a ShortTable. A byte shuffle takes the places of two bytes.
consteval int short_index(Action action) {
  const auto row = std::ranges::find(automatic_actions, action) - automatic_actions.begin();
  return static_cast<int>(HWY_TARGET == HWY_AVX3 ? row : row * 0x0202 + 0x0100);
}

template <template <class> class Row>
HWY_INLINE V column_of(const ShortTable<Row>& table, int column, V index) {
#if HWY_TARGET == HWY_AVX3
  return V{_mm512_permutexvar_epi16(index.raw, hn::Load(tag, table.by_column[column].data()).raw)};
#else
  return hn::TableLookupBytes(hn::LoadDup128(tag, table.by_column[column].data()), index);
#endif
}

template <template <class> class Row>
HWY_INLINE Row<V> look_up(const ShortTable<Row>& t, V index) {
  return {column_of(t, 0, index), column_of(t, 1, index), column_of(t, 2, index),
          column_of(t, 3, index), column_of(t, 4, index), column_of(t, 5, index),
          column_of(t, 6, index), column_of(t, 7, index)};
}

#if HWY_TARGET == HWY_AVX3

template <template <class> class Row>
HWY_INLINE V column_of(const Table<Row>& table, int column, V action) {
  const std::int16_t* entries = table.by_column[column].data();
  // Highway 1.0 has no shuffle over two registers.
  return V{_mm512_permutex2var_epi16(hn::Load(tag, entries).raw, action.raw,
                                     hn::Load(tag, entries + lane_count).raw)};
}

template <template <class> class Row>
HWY_INLINE Row<V> look_up(const Table<Row>& t, V action) {
  return {column_of(t, 0, action), column_of(t, 1, action), column_of(t, 2, action),
          column_of(t, 3, action), column_of(t, 4, action), column_of(t, 5, action),
          column_of(t, 6, action), column_of(t, 7, action)};
}

#else

using Values = std::array<std::int16_t, lane_count>;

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

// The row of one lane in each 128-bit block.
HWY_INLINE V load_rows(const std::int16_t* rows, const Values& offsets, int lane) {
  const hn::Full128<std::int16_t> block;
  const auto first = hn::LoadU(block, rows + offsets[lane]);
#if HWY_TARGET == HWY_AVX2
  return hn::Combine(tag, hn::LoadU(block, rows + offsets[lane + 8]), first);
#else
  return first;
#endif
}

// Loads each lane's row and transposes 8 by 8, which costs a third of shuffling 56 entries.
template <template <class> class Row>
HWY_INLINE Row<V> look_up(const Table<Row>& table, V action) {
  Values at;
  hn::StoreU(hn::ShiftLeft<3>(action), tag, at.data());
  asm("" : "+m"(at));  // Reading lanes from memory is cheaper than extracting them.
  const auto* rows = reinterpret_cast<const std::int16_t*>(table.by_row.data());
  const Pair r01 = interleave<std::int16_t>(load_rows(rows, at, 0), load_rows(rows, at, 1));
  const Pair r23 = interleave<std::int16_t>(load_rows(rows, at, 2), load_rows(rows, at, 3));
  const Pair r45 = interleave<std::int16_t>(load_rows(rows, at, 4), load_rows(rows, at, 5));
  const Pair r67 = interleave<std::int16_t>(load_rows(rows, at, 6), load_rows(rows, at, 7));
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

#endif

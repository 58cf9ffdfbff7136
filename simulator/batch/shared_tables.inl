// Reading a character's tables, where every lane has the same character.

using Source = CharacterTables;

// What selects an action's row among the automatic ones. A byte shuffle takes the places of two
// bytes.
consteval int short_index(Action action) {
  const auto row = std::ranges::find(automatic_actions, action) - automatic_actions.begin();
  return static_cast<int>(HWY_TARGET == HWY_AVX3 ? row : row * 0x0202 + 0x0100);
}

HWY_INLINE V shuffled(const Column& column, V index) {
#if HWY_TARGET == HWY_AVX3
  return V{_mm512_permutexvar_epi16(index.raw, hn::Load(tag, column.data()).raw)};
#else
  return hn::TableLookupBytes(hn::LoadDup128(tag, column.data()), index);
#endif
}

template <class Row>
HWY_INLINE Row each_shuffled(const auto& c, V index, auto shuffle) {
  return {shuffle(c[0], index), shuffle(c[1], index), shuffle(c[2], index), shuffle(c[3], index),
          shuffle(c[4], index), shuffle(c[5], index), shuffle(c[6], index), shuffle(c[7], index)};
}

template <template <class> class Row>
HWY_INLINE Row<V> automatic_row(const Automatic<Row>& table, V index) {
  return each_shuffled<Row<V>>(table.short_columns, index, shuffled);
}

HWY_INLINE BuildRow<V> build_row(const Source& tables) {
  const BuildRow<std::int16_t>& build = tables.build;
  const int touchdown = build.touchdown == index_of(Action::stand) ? short_index(Action::stand)
                                                                   : short_index(Action::landing);
  return {all(build.sprite_width),
          all(build.turning_shift),
          all(touchdown),
          all(build.holding_level),
          all(0),
          all(0),
          all(0),
          all(0)};
}

#if HWY_TARGET == HWY_AVX3

using RowNumbers = V;
HWY_INLINE void find_rows(V action, RowNumbers& numbers) { numbers = action; }

HWY_INLINE V shuffled_pair(const std::array<std::int16_t, 64>& column, V action) {
  // Highway 1.0 has no shuffle over two registers.
  return V{_mm512_permutex2var_epi16(hn::Load(tag, column.data()).raw, action.raw,
                                     hn::Load(tag, column.data() + lane_count).raw)};
}

template <template <class> class Row>
HWY_INLINE Row<V> row_at(const ByColumn<Row>& table, const RowNumbers& action) {
  return each_shuffled<Row<V>>(table.columns, action, shuffled_pair);
}

#else

// Loading each lane's row and transposing costs a third of shuffling 56 entries.
template <template <class> class Row>
HWY_INLINE Row<V> row_at(const ByRow<Row>& table, const RowNumbers& numbers) {
  return gather_rows<Row<V>>([&](int lane) { return numbers_of(table.rows) + numbers[lane]; });
}

#endif

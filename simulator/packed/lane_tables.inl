// Reading the characters' tables, where each lane has a character of its own.

using Source = std::array<const CharacterRows*, lane_count>;
template <template <class> class Row>
HWY_INLINE Row<V> row_at(const Source& tables, const RowNumbers& numbers) {
  return gather_rows<Row<V>>(
      [&](int lane) { return numbers_of(tables[lane]->rows_of<Row>()) + numbers[lane]; });
}

// Here the automatic actions have no short tables.
consteval int short_index(Action action) { return index_of(action); }

template <template <class> class Row>
HWY_INLINE Row<V> automatic_row(const Source& tables, V action) {
  RowNumbers numbers;
  find_rows(action, numbers);
  return row_at<Row>(tables, numbers);
}

HWY_INLINE BuildRow<V> build_row(const Source& tables) {
  return gather_rows<BuildRow<V>>([&](int lane) { return numbers_of(tables[lane]->build); });
}

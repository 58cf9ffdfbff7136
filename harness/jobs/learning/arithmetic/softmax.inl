// From scores to chances, in single precision.

// Of exponents that are not above 0.
HWY_INLINE F exponential(F exponent) {
  const F power = hn::Max(exponent, each(-40)) * each(std::numbers::log2e_v<float>);
  const V whole = rounded_product(power, each(1));
  const F rest = (power - hn::ConvertTo(floats, whole)) * each(std::numbers::ln2_v<float>);
  F series = each(1.0F / 720);
  for (const float factorial : {120.0F, 24.0F, 6.0F, 2.0F, 1.0F, 1.0F})
    series = hn::MulAdd(series, rest, each(1 / factorial));
  return hn::BitCast(floats, hn::BitCast(tag, series) + hn::ShiftLeft<23>(whole));
}

void softmax(const float* scores, const ActionMask& mask, FloatBlock& chances) {
  HWY_ALIGN std::array<Lane, FloatBlock::size> allowed{};
  std::ranges::copy(mask, allowed.begin());
  const auto counts = [&](int first) HWY_ATTR {
    return hn::RebindMask(floats, hn::Load(tag, &allowed[first]) > 0);
  };
  F highest = each(-1e30F);
  for (int first = 0; first < action_count; first += lane_count)
    highest =
        hn::IfThenElse(counts(first), hn::Max(highest, hn::Load(floats, scores + first)), highest);
  highest = hn::MaxOfLanes(floats, highest);
  F total = each(0);
  for (int first = 0; first < action_count; first += lane_count) {
    const F odds =
        hn::IfThenElseZero(counts(first), exponential(hn::Load(floats, scores + first) - highest));
    hn::Store(odds, floats, chances.values + first);
    total += odds;
  }
  const F scale = each(1) / hn::SumOfLanes(floats, total);
  for (int first = 0; first < action_count; first += lane_count)
    hn::Store(hn::Load(floats, chances.values + first) * scale, floats, chances.values + first);
}

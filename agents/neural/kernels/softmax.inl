// From a policy's scores to its chances.

constexpr hn::ScalableTag<double> doubles;
using D = hn::Vec<decltype(doubles)>;

// exponential(), for every lane.
HWY_INLINE D exponentials(D x) {
  const auto each = [](double value) HWY_ATTR { return hn::Set(doubles, value); };
  x = hn::Min(hn::IfThenElse(x > each(-largest_exponent), x, each(-largest_exponent)),
              each(largest_exponent));
  const D biased = hn::Floor(x * each(std::numbers::log2e) + each(exponent_bias) + each(0.5));
  const D rest = x - (biased - each(exponent_bias)) * each(std::numbers::ln2);
  D series = hn::Zero(doubles);
  for (const double factorial : series_factorials) series = series * rest + each(1 / factorial);
  // Adding 2^52 leaves a whole number in the low bits.
  const auto bits = hn::BitCast(hn::RebindToUnsigned<decltype(doubles)>(), biased + each(0x1p52));
  return series * hn::BitCast(doubles, hn::ShiftLeft<52>(bits));
}

// The first of the highest. A score that is not a number is as low as can be.
HWY_INLINE int best_allowed(const float* scores, const std::int32_t* allowed) {
  const F lowest = hn::Set(floats, -std::numeric_limits<float>::infinity());
  F highest = lowest;
  V places = all(action_count);
  for (int first = 0; first < action_count; first += lane_count) {
    const F score = hn::Load(floats, scores + first);
    const M better = (hn::Load(tag, allowed + first) > 0) &
                     (hn::RebindMask(tag, score > highest) | (places == action_count));
    highest = hn::IfThenElse(hn::RebindMask(floats, better),
                             hn::IfThenElse(score > lowest, score, lowest), highest);
    set_where(better, places, hn::Iota(tag, first));
  }
  const M wins = hn::RebindMask(tag, highest == hn::MaxOfLanes(floats, highest));
  return hn::GetLane(hn::MinOfLanes(tag, choose(wins, places, action_count)));
}

void softmax(const float* scores, std::span<const std::uint8_t, action_count> mask,
             double temperature, std::span<float, action_count> chances) {
  HWY_ALIGN std::array<std::int32_t, FloatBlock::size> allowed{};
  std::ranges::copy(mask, allowed.begin());
  const int best = best_allowed(scores, allowed.data());
  float total = 1;
  if (temperature > 0) {
    constexpr hn::Rebind<float, decltype(doubles)> narrow;
    constexpr hn::RebindToSigned<decltype(narrow)> flags;
    for (int first = 0; first < action_count; first += static_cast<int>(hn::MaxLanes(doubles))) {
      const auto counts =
          hn::RebindMask(narrow, hn::And(hn::Load(flags, &allowed[first]) > hn::Zero(flags),
                                         hn::Iota(flags, first) != hn::Set(flags, best)));
      const auto behind = hn::Load(narrow, scores + first) - hn::Set(narrow, scores[best]);
      D exponent = hn::PromoteTo(doubles, hn::IfThenElseZero(counts, behind));
      if (temperature != 1) exponent = exponent / hn::Set(doubles, temperature);
      hn::StoreU(hn::IfThenElseZero(counts, hn::DemoteTo(narrow, exponentials(exponent))), narrow,
                 &chances[first]);
    }
    for (const float chance : chances) total += chance;
  } else {
    std::ranges::fill(chances, 0.0F);
  }
  for (float& chance : chances) chance /= total;
  chances[best] = 1 / total;
}

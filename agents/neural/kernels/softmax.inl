// From a policy's scores to its chances.

constexpr hn::ScalableTag<double> doubles;
using D = hn::Vec<decltype(doubles)>;

constexpr int double_count = static_cast<int>(hn::MaxLanes(doubles));

// Several vectors go through each stage together, or each would wait on its own last result.
constexpr int group_vectors = 7;
static_assert(action_count % (group_vectors * double_count) == 0);
using Group = std::array<D, group_vectors>;

// exponential(), for every lane.
HWY_INLINE Group exponentials(const Group& exponents) {
  const auto each = [](double value) HWY_ATTR { return hn::Set(doubles, value); };
  Group rests;
  Group powers;
  Group series;
  for (int i = 0; i < group_vectors; ++i) {
    const D lowest = each(-largest_exponent);
    const D x = hn::Min(hn::IfThenElse(exponents[i] > lowest, exponents[i], lowest),
                        each(largest_exponent));
    const D biased = hn::Floor(x * each(std::numbers::log2e) + each(exponent_bias) + each(0.5));
    rests[i] = x - (biased - each(exponent_bias)) * each(std::numbers::ln2);
    // Adding 2^52 leaves a whole number in the low bits.
    const auto bits = hn::BitCast(hn::RebindToUnsigned<decltype(doubles)>(), biased + each(0x1p52));
    powers[i] = hn::BitCast(doubles, hn::ShiftLeft<52>(bits));
    series[i] = each(1 / series_factorials.front());
  }
  for (const double factorial : std::span(series_factorials).subspan<1>()) {
    for (int i = 0; i < group_vectors; ++i) series[i] = series[i] * rests[i] + each(1 / factorial);
  }
  for (int i = 0; i < group_vectors; ++i) series[i] *= powers[i];
  return series;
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

// Each action's chance over that of the best. It is 0 for those that do not count.
HWY_INLINE void odds_against(float best_score, const float* scores, const std::int32_t* counted,
                             double temperature, float* odds) {
  constexpr hn::Rebind<float, decltype(doubles)> narrow;
  constexpr hn::RebindToSigned<decltype(narrow)> flags;
  const auto counts = [&](int first) HWY_ATTR {
    return hn::RebindMask(narrow, hn::Load(flags, counted + first) > hn::Zero(flags));
  };
  for (int group = 0; group < action_count; group += group_vectors * double_count) {
    Group exponents;
    for (int i = 0; i < group_vectors; ++i) {
      const int first = group + i * double_count;
      const auto behind = hn::Load(narrow, scores + first) - hn::Set(narrow, best_score);
      exponents[i] = hn::PromoteTo(doubles, hn::IfThenElseZero(counts(first), behind));
    }
    if (temperature != 1) {
      for (D& exponent : exponents) exponent /= hn::Set(doubles, temperature);
    }
    const Group results = exponentials(exponents);
    for (int i = 0; i < group_vectors; ++i) {
      const int first = group + i * double_count;
      hn::StoreU(hn::IfThenElseZero(counts(first), hn::DemoteTo(narrow, results[i])), narrow,
                 odds + first);
    }
  }
}

void softmax(const float* scores, std::span<const std::uint8_t, action_count> mask,
             double temperature, std::span<float, action_count> chances) {
  HWY_ALIGN std::array<std::int32_t, FloatBlock::size> counted{};
  std::ranges::copy(mask, counted.begin());
  const int best = best_allowed(scores, counted.data());
  for (int first = 0; first < action_count; first += lane_count) {
    hn::Store(hn::IfThenZeroElse(hn::Iota(tag, first) == best, hn::Load(tag, &counted[first])), tag,
              &counted[first]);
  }
  float total = 1;
  if (temperature > 0) {
    odds_against(scores[best], scores, counted.data(), temperature, chances.data());
    for (const float chance : chances) total += chance;
  } else {
    std::ranges::fill(chances, 0.0F);
  }
  for (float& chance : chances) chance /= total;
  chances[best] = 1 / total;
}

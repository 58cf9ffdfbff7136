// Operators that let vector code read like scalar code. The includer names the integer type `Lane`.

namespace hn = hwy::HWY_NAMESPACE;
constexpr hn::ScalableTag<Lane> tag;
using V = hn::Vec<decltype(tag)>;
using M = hn::Mask<decltype(tag)>;
constexpr int lane_count = static_cast<int>(hn::MaxLanes(tag));

template <class T>
concept Constant = std::is_integral_v<T> || std::is_enum_v<T>;

template <Constant T>
HWY_INLINE V all(T value) {
  return hn::Set(tag, static_cast<Lane>(value));
}
HWY_INLINE V all(V value) { return value; }

template <Constant T>
HWY_INLINE M operator==(V a, T b) {
  return hn::Eq(a, all(b));
}
template <Constant T>
HWY_INLINE M operator!=(V a, T b) {
  return hn::Ne(a, all(b));
}
template <Constant T>
HWY_INLINE M operator<(V a, T b) {
  return hn::Lt(a, all(b));
}
template <Constant T>
HWY_INLINE M operator>(V a, T b) {
  return hn::Gt(a, all(b));
}
template <Constant T>
HWY_INLINE V operator+(V a, T b) {
  return hn::Add(a, all(b));
}
template <Constant T>
HWY_INLINE V operator-(V a, T b) {
  return hn::Sub(a, all(b));
}
template <Constant T>
HWY_INLINE V operator&(V a, T b) {
  return hn::And(a, all(b));
}

HWY_INLINE M operator&(M a, M b) {
#if HWY_TARGET == HWY_AVX3
  return M{a.raw & b.raw};  // So GCC can fold it into a comparison.
#else
  return hn::And(a, b);
#endif
}
HWY_INLINE M operator|(M a, M b) { return hn::Or(a, b); }
HWY_INLINE M operator~(M a) { return hn::Not(a); }
HWY_INLINE M unless(M a, M exception) { return hn::AndNot(exception, a); }
HWY_INLINE bool any(M mask) { return !hn::AllFalse(tag, mask); }
HWY_INLINE M is(V flag) { return hn::MaskFromVec(flag); }
HWY_INLINE V flag(M mask) { return hn::VecFromMask(tag, mask); }

template <class Yes, class No>
HWY_INLINE V choose(M mask, Yes yes, No no) {
#if HWY_TARGET == HWY_AVX2 && !defined(__clang__)
  // GCC 12 would first compare the mask with zero.
  V result;
  asm("vpblendvb %3, %2, %1, %0"
      : "=x"(result.raw)
      : "x"(all(no).raw), "xm"(all(yes).raw), "x"(mask.raw));
  return result;
#else
  return hn::IfThenElse(mask, all(yes), all(no));
#endif
}
// By a flag, which with AVX-512 takes one cycle where a mask would take six.
template <class Yes, class No>
HWY_INLINE V choose(V flag, Yes yes, No no) {
#if HWY_TARGET == HWY_AVX3
  return hn::IfVecThenElse(flag, all(yes), all(no));
#else
  return choose(is(flag), yes, no);
#endif
}
template <class Condition, class T>
HWY_INLINE void set_where(Condition mask, V& target, T value) {
  target = choose(mask, value, target);
}
template <class T>
HWY_INLINE void add_where(M mask, V& target, T value) {
#if HWY_TARGET == HWY_AVX3
  set_where(mask, target, target + all(value));
#else
  target = target + hn::IfThenElseZero(mask, all(value));
#endif
}

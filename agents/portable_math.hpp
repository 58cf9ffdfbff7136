// Functions that give the same bits on every platform, which the C library's do not promise.
#pragma once

#include <cmath>
#include <numbers>

namespace icebreaker {

// For x > 0, to about twelve digits.
inline double natural_log(double x) {
  int exponent = 0;
  const double mantissa = std::frexp(x, &exponent);
  const double z = (mantissa - 1) / (mantissa + 1);
  double series = 0;
  for (int power = 23; power >= 1; power -= 2) series = series * z * z + 1.0 / power;
  return 2 * z * series + exponent * std::numbers::ln2;
}

}  // namespace icebreaker

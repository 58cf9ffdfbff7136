#include "simulator/sound/panning.hpp"

#include <algorithm>
#include <cmath>

namespace icebreaker {
namespace {

// Of an angle from straight ahead. These take only square roots, which every machine rounds alike.
struct Direction {
  double cosine;
  double sine;

  // For an angle in front: half as much again, but no more than a right angle.
  [[nodiscard]] Direction widened() const {
    if (cosine <= 0.5) return {0, std::copysign(1.0, sine)};
    const double half_cosine = std::sqrt((1 + cosine) / 2);
    const double half_sine = sine / (2 * half_cosine);
    return {cosine * half_cosine - sine * half_sine, sine * half_cosine + cosine * half_sine};
  }
};

}  // namespace

Gains gains_at(Bearing bearing, double own_gain, OpenAl version) {
  constexpr double rolloff = 0.01;
  const double right = bearing.right;
  const double behind = bearing.behind;
  const double distance = std::sqrt(right * right + behind * behind);
  Direction direction =
      distance == 0 ? Direction{1, 0} : Direction{-behind / distance, right / distance};
  if (direction.cosine > 0) direction = direction.widened();
  const double gain = own_gain / (1 + rolloff * (std::max(distance, 1.0) - 1));
  const double both = 0.5 + (version == OpenAl::v1_17_2 ? 0.2071068 : 0.0956623) * direction.cosine;
  const auto ear = [&](double side) {
    const double share = both + side * direction.sine;  // It can be just below 0, or above 1.
    return static_cast<float>(gain *
                              (version == OpenAl::v1_23_1 ? share : std::clamp(share, 0.0, 1.0)));
  };
  return {ear(-0.5), ear(0.5)};
}

}  // namespace icebreaker

#include "agents/icebreaker/strength/dial.hpp"

namespace icebreaker {
namespace {

// A proportional-integral controller. Both gains are for a lead of all the HP.
constexpr double strength_per_lead = 300;
constexpr double level_per_second = 20;

double on_the_dial(double strength) { return std::clamp<double>(strength, 0, full_strength); }

}  // namespace

StrengthDial::StrengthDial(Parameters& p)
    : adapts_(p.choice("adaptive", {"off", "on"},
                       "on moves the strength so as to keep the fight close") == 1),
      level_(p.count("strength", adapts_ ? full_strength / 3 : full_strength, {0, full_strength},
                     "0 is a beginner and 100 the champion; with adaptive, where it starts")),
      strength_(level_) {}

void StrengthDial::set(int strength) { strength_ = level_ = on_the_dial(strength); }

void StrengthDial::observe(double lead) {
  if (!adapts_) return;
  level_ = on_the_dial(level_ - level_per_second * lead / frames_per_second);
  strength_ = on_the_dial(level_ - strength_per_lead * lead);
}

}  // namespace icebreaker

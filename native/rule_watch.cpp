#include "native/rule_watch.hpp"

#include <tuple>

#include "simulator/step.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

bool look_alike(const Fighter& a, const Fighter& b) {
  const auto shown = [](const Fighter& f) {
    return std::tie(f.hp, f.energy, f.x, f.y, f.vx, f.vy, f.timer, f.combo, f.action, f.stance,
                    f.facing_right, f.control);
  };
  return shown(a) == shown(b);
}

}  // namespace

std::optional<std::string> RuleWatch::observe(const FrameData& frame) {
  if (frame.empty || contradictions_ > contradictions_borne) {
    previous_.reset();
    return std::nullopt;
  }
  const RuleSet believed = matchup_.rules;
  frame.correct(matchup_);
  matchup_.rules = believed;
  const bool follows = previous_ && previous_->frame + 1 == frame.state.frame;
  std::optional<std::string> news = follows ? check(frame.state) : std::nullopt;
  previous_ = frame.state;
  return news;
}

std::optional<std::string> RuleWatch::check(const State& shown) {
  if (can_lead_to(shown)) return std::nullopt;
  if (++contradictions_ > contradictions_borne) {
    return "is shown frames that keep contradicting its simulator, so its predictions may be "
           "wrong. "
           "This engine has neither the rules of 4.50 nor those of 7.1, or its character data "
           "differs.";
  }
  const RuleSet believed = matchup_.rules;
  for (const RuleSet rules : all_rule_sets) {
    matchup_.rules = rules;
    if (rules == believed || !can_lead_to(shown)) continue;
    if (contradictions_ > 1) return std::nullopt;
    return concat("has seen the rules of ", name_of(rules), " at work, and plays by them.");
  }
  matchup_.rules = believed;
  return std::nullopt;
}

// Keys are never shown, so each action is tried for a fighter that could have begun one. Nearly
// always it is the first: the one that it is now in.
bool RuleWatch::can_lead_to(const State& shown) const {
  if (!previous_) return true;
  const auto choices = [&](Side side) {
    const Fighter& fighter = previous_->fighters[side];
    return fighter.control || fighter.confirmed ? action_count : 1;
  };
  const auto action = [&](Side side, int choice) {
    return all_actions[(index_of(shown.fighters[side].action) + choice) % action_count];
  };
  for (int first = 0; first < choices(Side::p1); ++first) {
    for (int second = 0; second < choices(Side::p2); ++second) {
      State next = *previous_;
      step_with_actions(next, matchup_, {action(Side::p1, first), action(Side::p2, second)});
      if (look_alike(next.fighters.p1, shown.fighters.p1) &&
          look_alike(next.fighters.p2, shown.fighters.p2))
        return true;
    }
  }
  return false;
}

}  // namespace icebreaker

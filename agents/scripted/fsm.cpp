#include "agents/scripted/fsm.hpp"

#include "agents/prediction/move_agent.hpp"

namespace icebreaker {
namespace {

// With less than this behind it, there is nowhere to retreat to.
constexpr int least_room = 120;

std::optional<Action> attack_from(const Position& position, const FsmSettings& settings) {
  return position.best_attack(Preference::strongest, settings.attack_frames, position.self.energy);
}

class Fsm : public MoveAgent {
 public:
  explicit Fsm(Parameters& p)
      : settings_{
            static_cast<int>(
                p.weight("attack_frames", 15, {3, 40}, "the slowest attack that it starts")),
            static_cast<int>(p.weight("alarm_frames", 12, {0, 40},
                                      "how many frames before a hit it starts to guard")),
            static_cast<int>(p.weight("safe_distance", 160, {0, 500},
                                      "how far it backs off after a knock-down, in pixels"))} {}

  void round_end(const RoundResult& /*result*/) override { mode_ = Mode::approach; }

 private:
  Action choose(const State& now, const ActionList& options,
                const Deadline& /*deadline*/) override {
    const Position position(now, matchup(), side(), options);
    mode_ = next_mode(mode_, position, settings_);
    switch (mode_) {
      case Mode::attack: return attack_from(position, settings_).value_or(position.guard());
      case Mode::defend: return position.guard();
      case Mode::retreat: return position.airborne() ? Action::air : Action::back_step;
      case Mode::approach: break;
    }
    return position.airborne() ? Action::air : Action::forward_walk;
  }

  FsmSettings settings_;
  Mode mode_ = Mode::approach;
};

}  // namespace

Mode next_mode(Mode mode, const Position& position, const FsmSettings& settings) {
  const bool alarmed = position.threat && position.threat->frames <= settings.alarm_frames;
  const bool in_reach = attack_from(position, settings).has_value();
  const bool crowded = position.foe.stance == Stance::down &&
                       position.distance < settings.safe_distance && position.room > least_room;
  if (alarmed) return Mode::defend;
  switch (mode) {
    case Mode::attack:
    case Mode::retreat:
      if (crowded) return Mode::retreat;
      break;
    case Mode::defend:
      if (position.threat) return Mode::defend;
      break;
    case Mode::approach: break;
  }
  return in_reach ? Mode::attack : Mode::approach;
}

std::unique_ptr<Agent> make_fsm(Parameters& parameters, std::uint64_t /*seed*/) {
  return std::make_unique<Fsm>(parameters);
}

}  // namespace icebreaker

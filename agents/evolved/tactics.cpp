#include "agents/evolved/tactics.hpp"

#include "agents/prediction/move_agent.hpp"

namespace icebreaker {
namespace {

constexpr int alarm_frames = 12;
// How far inside its range it lets the opponent come before it backs off, in pixels.
constexpr int slack = 120;

constexpr std::array gait_names{"stand", "walk", "dash", "leap"};
constexpr std::array gaits{Action::crouch_guard, Action::forward_walk, Action::dash,
                           Action::for_jump};
constexpr std::array preference_names{"fastest", "strongest", "briefest", "knock-down"};
constexpr std::array poke_names{"none", "kick", "low-kick", "sweep", "long-kick", "fireball"};
constexpr std::array pokes{Action::neutral,   Action::stand_b,  Action::crouch_b,
                           Action::crouch_fb, Action::stand_fb, Action::stand_d_df_fa};
constexpr std::array reflex_names{"ignore", "guard", "jump", "step-back"};

std::optional<Action> react(Tactics::Reflex reflex, const Position& position) {
  if (reflex == Tactics::Reflex::ignore || !position.threat ||
      position.threat->frames > alarm_frames)
    return std::nullopt;
  if (reflex == Tactics::Reflex::guard || position.airborne()) return position.guard();
  return reflex == Tactics::Reflex::jump ? Action::for_jump : Action::back_step;
}

class ParameterSource : public TraitSource {
 public:
  explicit ParameterSource(Parameters& parameters) : parameters_(parameters) {}

  int number(const char* name, int fallback, Range range, const char* help) override {
    return parameters_.count(name, fallback, range, help);
  }
  int choice(const char* name, std::span<const char* const> choices, const char* help) override {
    return parameters_.choice(name, {choices.begin(), choices.end()}, help);
  }

 private:
  Parameters& parameters_;
};

class Traits : public MoveAgent {
 public:
  explicit Traits(const Tactics& tactics) : tactics_(tactics) {}

 private:
  Action choose(const State& now, const ActionList& options,
                const Deadline& /*deadline*/) override {
    return follow_tactics(tactics_, Position(now, matchup(), side(), options));
  }

  Tactics tactics_;
};

}  // namespace

Tactics read_tactics(TraitSource& source) {
  return {
      source.number("range", 120, {40, 400}, "the distance that it keeps, in pixels"),
      static_cast<Tactics::Gait>(source.choice("gait", gait_names, "how it closes in")),
      static_cast<Preference>(source.choice("attack", preference_names,
                                            "which attack it picks when several would land")),
      source.number("attack_frames", 15, {3, 30}, "the slowest attack that it starts"),
      source.number("thrift", 0, {0, 200}, "below this much energy it spends none"),
      static_cast<Tactics::Poke>(
          source.choice("poke", poke_names, "the attack that it uses when nothing would land")),
      source.number("poke_range", 180, {80, 400}, "the distance within which it pokes, in pixels"),
      static_cast<Tactics::Reflex>(
          source.choice("reflex", reflex_names, "what it does about an incoming attack"))};
}

Action follow_tactics(const Tactics& tactics, const Position& position) {
  const int spendable = position.self.energy >= tactics.thrift ? position.self.energy : 0;
  if (const std::optional<Action> reflex = react(tactics.reflex, position)) return *reflex;
  if (const std::optional<Action> attack =
          position.best_attack(tactics.attack, tactics.attack_frames, spendable))
    return *attack;
  if (position.airborne()) return Action::air;
  const Action poke = pokes[static_cast<int>(tactics.poke)];
  if (position.distance < tactics.poke_range && position.can(poke) &&
      position.foe.stance != Stance::down)
    return poke;
  if (position.distance > tactics.range) return gaits[static_cast<int>(tactics.gait)];
  return position.distance < tactics.range - slack && position.room > slack ? Action::back_step
                                                                            : position.guard();
}

std::unique_ptr<Agent> make_traits(Parameters& parameters, std::uint64_t /*seed*/) {
  ParameterSource source(parameters);
  return std::make_unique<Traits>(read_tactics(source));
}

}  // namespace icebreaker

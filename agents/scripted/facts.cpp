#include "agents/scripted/facts.hpp"

#include <cmath>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// Frames until something that is not going to happen.
constexpr int never = 999;

using P = const Position&;

int damage(P p, Action move) {
  return p.frames_to_hit(move) ? p.character[move].attack.hit_damage : 0;
}
int threat_frames(P p) { return p.threat ? p.threat->frames : never; }

constexpr std::array facts = std::to_array<Fact>({
    {"always", [](P, Action) -> double { return 1; }},
    {"distance", [](P p, Action) -> double { return p.distance; }, 400},
    {"room_behind", [](P p, Action) -> double { return p.room; }, 300},
    {"hp", [](P p, Action) -> double { return p.hp; }, competition_hp},
    {"their_hp", [](P p, Action) -> double { return p.foe_hp; }},
    {"lead", [](P p, Action) -> double { return p.self.hp - p.foe.hp; }, 100},
    {"energy", [](P p, Action) -> double { return p.self.energy; }, 200},
    {"their_energy", [](P p, Action) -> double { return p.foe.energy; }, 200},
    {"seconds_left", [](P p, Action) { return static_cast<double>(p.frames_left) / frames_per_second; }},
    {"airborne", [](P p, Action) -> double { return p.airborne(); }, 1},
    {"they_are_airborne", [](P p, Action) -> double { return p.foe.stance == Stance::air; }, 1},
    {"they_are_down", [](P p, Action) -> double { return p.foe.stance == Stance::down; }, 1},
    {"their_wait", [](P p, Action) -> double { return p.foe_wait; }, 30},
    {"threatened", [](P p, Action) -> double { return p.threat.has_value(); }, 1},
    {"threat_frames", [](P p, Action) -> double { return threat_frames(p); }, 20},
    {"threat_damage", [](P p, Action) -> double { return p.threat ? p.threat->attack->hit_damage : 0; }},

    {"attacks", [](P, Action move) -> double { return command_for(move).button != key::none; }},
    {"hits", [](P p, Action move) -> double { return p.frames_to_hit(move).has_value(); }},
    {"damage", [](P p, Action move) -> double { return damage(p, move); }},
    {"kills", [](P p, Action move) -> double { return damage(p, move) >= std::max(p.foe_hp, 1); }},
    {"frames_to_hit", [](P p, Action move) -> double { return p.frames_to_hit(move).value_or(never); }},
    {"punishes", [](P p, Action move) -> double { return p.frames_to_hit(move).value_or(never) <= std::min(p.foe_wait, never - 1); }},
    {"interrupts", [](P p, Action move) -> double { return p.threat && p.frames_to_hit(move).value_or(never) < threat_frames(p); }},
    {"length", [](P p, Action move) -> double { return p.character[move].control ? 0 : p.character[move].frames; }},
    {"cost", [](P p, Action move) -> double { return p.character[move].cost(); }},
    {"knocks_down", [](P p, Action move) -> double { return p.character[move].attack.knocks_down; }},
    {"throws", [](P p, Action move) -> double { return p.character[move].attack.type == AttackType::grab; }},
    {"shoots", [](P p, Action move) -> double { return p.character[move].attack.is_projectile(); }},
    {"forward_speed", [](P p, Action move) -> double { return p.character[move].speed_x; }},
    {"jumps", [](P, Action move) -> double { return move >= Action::jump && move <= Action::back_jump; }},
    {"guards", [](P p, Action move) -> double { return move == p.guard(); }},
});

double parse_number(std::string_view text) {
  const std::optional<double> value = as_number(text);
  if (!value || !std::isfinite(*value))
    throw InputError(in_quotes(text),
                     " is not a number. Compare with > or <, as in 'distance > 200'.");
  return *value;
}

}  // namespace

std::span<const Fact> all_facts() { return facts; }

const Fact& find_fact(std::string_view name) {
  std::array<std::string_view, facts.size()> names;
  std::ranges::transform(facts, names.begin(), &Fact::name);
  return facts[position_of(name, names, "fact")];
}

Action find_action(std::string_view name) {
  return all_actions[position_of(name, action_names, "action")];
}

bool take_word(std::string_view& text, std::string_view word) {
  const std::size_t end = text.find_first_of(" \t");
  if (end == std::string_view::npos || !same_ignoring_case(text.substr(0, end), word)) return false;
  text = trimmed(text.substr(end));
  return true;
}

Condition Condition::parse(std::string_view text) {
  text = trimmed(text);
  Condition condition{.negated = take_word(text, "not")};
  if (take_word(text, "move")) {
    condition.move = find_action(text);
    return condition;
  }
  const std::size_t sign = text.find_first_of("<>");
  condition.fact = &find_fact(text.substr(0, sign));
  if (sign != std::string_view::npos) {
    condition.below = text[sign] == '<';
    condition.threshold = parse_number(trimmed(text.substr(sign + 1)));
  }
  return condition;
}

std::string Condition::text() const {
  const char* prefix = negated ? "not " : "";
  if (fact == nullptr) return concat(prefix, "move ", name_of(move));
  return concat(prefix, fact->name,
                below || threshold != 0 ? concat(below ? " < " : " > ", threshold) : "");
}

bool Condition::holds(const Position& position, Action action) const {
  if (fact == nullptr) return (action == move) != negated;
  const double value = fact->value(position, action);
  return (below ? value < threshold : value > threshold) != negated;
}

}  // namespace icebreaker

#include "harness/jobs/characters/combo_line.hpp"

#include <numeric>

#include "agents/prediction/move_runner.hpp"
#include "simulator/step.hpp"

namespace icebreaker {
namespace {

// Gets two fighters into place by keys. Each part gives up in time, since a character may be unable
// to walk or to gain energy.
class Positioner {
 public:
  Positioner(const Matchup& matchup, ComboSetUp& set_up) : matchup_(matchup), set_up_(set_up) {}

  void earn_energy() {
    constexpr int longest = 50 * frames_per_second;
    MoveEntry entry;
    for (int frame = 0; frame < longest && fighter(Side::p1).energy < max_energy; ++frame) {
      if (entry.is_over() && fighter(Side::p1).control)
        entry = MoveEntry(best_earner(), fighter(Side::p1), attacker());
      play({entry.key(fighter(Side::p1), attacker(), set_up_.state.frame), key::none});
    }
    settle();
  }

  // One walks, and pushes the other, until the victim has this much room behind it.
  void push(Side walker, int room) {
    constexpr int longest = 15 * frames_per_second;
    const auto is_there = [&] {
      const int now = room_behind(set_up_.state, matchup_, Side::p2);
      return walker == Side::p1 ? now <= room : now >= room;
    };
    for (int frame = 0; frame < longest && !is_there(); ++frame) walk(walker);
    settle();
  }

  void stand_apart() {
    constexpr int distance = 200;
    constexpr int most_steps = 6;
    for (int step = 0; step < most_steps && distance_x(set_up_.state, matchup_) < distance;
         ++step) {
      for (MoveEntry entry(Action::back_step, fighter(Side::p1), attacker()); !entry.is_over();)
        play({entry.key(fighter(Side::p1), attacker(), set_up_.state.frame), key::none});
      settle();
    }
    constexpr int longest = 5 * frames_per_second;
    for (int frame = 0; frame < longest && distance_x(set_up_.state, matchup_) > distance; ++frame)
      walk(Side::p1);
    settle();
  }

 private:
  [[nodiscard]] const Fighter& fighter(Side side) const { return set_up_.state.fighters[side]; }
  [[nodiscard]] const Character& attacker() const { return matchup_.characters.p1; }

  // Energy a frame, until the attacker is free again.
  [[nodiscard]] double earnings_of(Action move) const {
    constexpr int longest = 2 * frames_per_second;
    State state = set_up_.state;
    const Fighter& self = state.fighters.p1;
    MoveEntry entry(move, self, attacker());
    int frames = 0;
    while (frames++ < longest && (!entry.is_over() || !self.control))
      step(state, matchup_, {entry.key(self, attacker(), state.frame), key::none});
    return static_cast<double>(self.energy - fighter(Side::p1).energy) / frames;
  }

  // If nothing lands, the fighters are too far apart or too near.
  [[nodiscard]] Action best_earner() const {
    const bool touch = fighter(Side::p1)
                           .body(attacker())
                           .overlaps(widened(fighter(Side::p2).body(matchup_.characters.p2)));
    Action best = touch && fighter(Side::p2).control ? Action::back_step : Action::forward_walk;
    double most = 0;
    for (const Action move : options_for(fighter(Side::p1), attacker())) {
      const double rate = command_for(move).button == key::none ? 0 : earnings_of(move);
      if (rate <= most) continue;
      best = move;
      most = rate;
    }
    return best;
  }

  static Box widened(Box box) {
    constexpr int margin = 2 * separation_step;
    return {box.left - margin, box.right + margin, box.top, box.bottom};
  }

  void play(PerSide<Key> keys) {
    step(set_up_.state, matchup_, keys);
    set_up_.keys.push_back(keys);
  }

  void walk(Side side) {
    PerSide<Key> keys{};
    keys[side] = key_for(lever::forward, key::none, fighter(side).facing_right);
    play(keys);
  }

  // Until both are free, and the command reader has forgotten the last keys.
  void settle() {
    constexpr int longest = 5 * frames_per_second;
    for (int frame = 0; frame < longest; ++frame) {
      if (frame > history_frames && fighter(Side::p1).control && fighter(Side::p2).control) return;
      play({});
    }
  }

  const Matchup& matchup_;
  ComboSetUp& set_up_;
};

}  // namespace

ComboLine::Event ComboLine::play(const Matchup& matchup, Key key) {
  std::vector<Contact> contacts;
  step(state, matchup, {key, key::none}, contacts);
  keys.push_back(key);
  Event event = Event::none;
  for (const Contact& contact : contacts) {
    if (contact.attacker != Side::p1 || contact.outcome != Contact::Outcome::hit) continue;
    hits.push_back({contact.move, static_cast<int>(keys.size()), contact.damage});
    event = Event::hit;
  }
  return !hits.empty() && state.fighters.p2.control ? Event::escape : event;
}

int ComboLine::damage() const {
  return std::transform_reduce(hits.begin(), hits.end(), 0, std::plus(),
                               [](const Hit& hit) { return hit.damage; });
}

void ComboLine::assign(const ComboLine& line) {
  copy_state(line.state, state);
  keys = line.keys;
  hits = line.hits;
}

ComboSetUp::ComboSetUp(const Matchup& matchup, bool in_corner, bool with_energy)
    : state(opening_state(matchup)), cornered(in_corner) {
  Positioner positioner(matchup, *this);
  if (with_energy) positioner.earn_energy();
  if (in_corner) {
    const Box& body = matchup.characters.p2[Action::stand].body;
    positioner.push(Side::p1, (body.right - body.left + 1) / 2);
  } else {
    positioner.push(Side::p2, stage_width / 2);
  }
  positioner.stand_apart();
}

}  // namespace icebreaker

#include "harness/jobs/characters/combos.hpp"

#include <map>
#include <set>

#include "agents/prediction/move_runner.hpp"
#include "harness/base/support/interrupt.hpp"
#include "simulator/step.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

using Lines = std::vector<ComboLine>;
using LineEvent = ComboLine::Event;

constexpr std::size_t beam_width = 64;
constexpr int longest_cycle = 4;                    // In hits.
constexpr int longest_gap = 2 * frames_per_second;  // Between two hits.
constexpr int frames_between_tries = 2;
// For each set-up. They bound the time for any data.
constexpr std::size_t most_hits = 60;
constexpr std::int64_t most_frames_tried = 10'000'000;

// Finds the lines that are one hit longer.
class Extender {
 public:
  Extender(const Matchup& matchup, bool may_throw) : matchup_(matchup), may_throw_(may_throw) {}

  [[nodiscard]] bool is_spent() const { return frames_tried_ > most_frames_tried; }

  Lines extend(const Lines& lines) {
    found_.clear();
    seen_.clear();
    for (const ComboLine& line : lines) {
      throw_if_interrupted();
      for (const Action approach : {resting_move.action, Action::forward_walk, Action::dash,
                                    Action::for_jump, Action::jump}) {
        if (!is_spent()) try_approach(line, approach);
      }
    }
    return most_promising();
  }

 private:
  [[nodiscard]] const Character& character() const { return matchup_.characters.p1; }

  // Every attack is tried from every other frame of the approach.
  void try_approach(ComboLine line, Action approach) {
    const Fighter& attacker = line.state.fighters.p1;
    const bool is_held = approach == resting_move.action || approach == Action::forward_walk;
    MoveEntry entry;
    bool has_begun = false;
    int wait = 0;
    for (int frame = 0; frame < longest_gap; ++frame) {
      const bool is_new = has_begun || approach == resting_move.action;
      if (is_new && can_choose(attacker, character()) && wait-- == 0) {
        wait = frames_between_tries - 1;
        for (const Action move : options_for(attacker, character())) try_attack(line, move);
      }
      if (entry.is_over() && (is_held || !has_begun) && is_nearly_free(attacker, character())) {
        entry = MoveEntry(approach, attacker, character());
        has_begun = true;
      }
      if (play(line, entry) != LineEvent::none) return;
    }
  }

  void try_attack(const ComboLine& from, Action move) {
    const AttackData& attack = character()[move].attack;
    if (command_for(move).button == key::none || (attack.type == AttackType::grab && !may_throw_))
      return;
    trial_.assign(from);
    const Fighter& attacker = trial_.state.fighters.p1;
    MoveEntry entry(move, attacker, character());
    constexpr int frames_to_enter = 8;
    const int frames = std::min(longest_gap, frames_to_enter + attack.start_up + attack.active);
    for (int frame = 0; frame < frames && play(trial_, entry) == LineEvent::none; ++frame) {
      if (entry.is_over() && attacker.action != move && trial_.state.projectiles.empty()) return;
    }
  }

  LineEvent play(ComboLine& line, MoveEntry& entry) {
    ++frames_tried_;
    const LineEvent event =
        line.play(matchup_, entry.key(line.state.fighters.p1, character(), line.state.frame));
    if (event == LineEvent::hit && seen_.insert(digest(line.state)).second) keep(line);
    return event;
  }

  static std::uint64_t digest(const State& state) {
    std::uint64_t sum = state.projectiles.size();
    for (const Side side : both_sides) {
      const Fighter& f = state.fighters[side];
      for (const int value : {f.x, f.y, f.vx, f.vy, f.timer, f.energy, index_of(f.action)})
        sum = derive_seed(sum, value);
    }
    return sum;
  }

  // By the frames that the attacker has in hand, and then by nearness.
  void keep(const ComboLine& line) {
    const PerSide<Fighter>& fighters = line.state.fighters;
    const int in_hand = frames_until_free(fighters.p2, matchup_.characters.p2) -
                        frames_until_free(fighters.p1, character());
    auto& alike = found_[line.hits.back().move];
    const std::pair rank(-in_hand, distance_x(line.state, matchup_));
    if (alike.size() == beam_width && rank >= alike.rbegin()->first) return;
    alike.emplace(rank, line);
    if (alike.size() > beam_width) alike.erase(std::prev(alike.end()));
  }

  // The last moves take turns, so that none crowds out the rest.
  Lines most_promising() {
    Lines beam;
    while (!found_.empty() && beam.size() < beam_width) {
      for (auto& [move, alike] : found_)
        beam.push_back(std::move(alike.extract(alike.begin()).mapped()));
      std::erase_if(found_, [](const auto& entry) { return entry.second.empty(); });
    }
    return beam;
  }

  const Matchup& matchup_;
  bool may_throw_;
  ComboLine trial_;
  std::map<Action, std::multimap<std::pair<int, int>, ComboLine>> found_;
  std::set<std::uint64_t> seen_;
  std::int64_t frames_tried_ = 0;
};

// The line with the keys of its last few hits played over and over, unless the victim escapes or a
// turn of them lands nothing.
std::optional<ComboLine> repeated(const Matchup& matchup, ComboLine line, int hits, int frames) {
  const std::vector<Key> cycle(line.keys.begin() + line.hits[line.hits.size() - 1 - hits].frame,
                               line.keys.end());
  for (int played = 0; played < frames; played += static_cast<int>(cycle.size())) {
    const std::size_t before = line.hits.size();
    for (const Key key : cycle) {
      if (line.play(matchup, key) == LineEvent::escape) return std::nullopt;
    }
    if (line.hits.size() == before) return std::nullopt;
  }
  return line;
}

bool find_loop(const Matchup& matchup, const Lines& lines, Combo& combo) {
  constexpr int frames_shown = 10 * frames_per_second;
  for (int cycle = 1; cycle <= longest_cycle; ++cycle) {
    for (const ComboLine& line : lines) {
      if (cycle >= std::ssize(line.hits) ||
          !repeated(matchup, line, cycle, competition_round_frames))
        continue;
      combo.line = repeated(matchup, line, cycle, frames_shown).value_or(line);
      combo.hits_before_loop = static_cast<int>(line.hits.size()) - cycle;
      combo.hits_in_loop = cycle;
      return true;
    }
  }
  return false;
}

std::pair<std::size_t, int> size_of(const ComboLine& line) {
  return {line.hits.size(), line.damage()};
}

Combo longest_from(const Matchup& matchup, const ComboSetUp& set_up, bool may_throw) {
  Combo combo{set_up, {set_up.state}, may_throw};
  Extender extender(matchup, may_throw);
  for (Lines lines = extender.extend({combo.line}); !lines.empty();
       lines = extender.extend(lines)) {
    if (find_loop(matchup, lines, combo)) return combo;
    combo.line =
        *std::ranges::max_element(lines, {}, [](const ComboLine& line) { return size_of(line); });
    if (combo.line.hits.size() >= most_hits) break;
  }
  combo.cut_short = extender.is_spent() || combo.line.hits.size() >= most_hits;
  return combo;
}

std::string listed(std::span<const ComboLine::Hit> hits) {
  std::string text;
  for (auto hit = hits.begin(); hit != hits.end();) {
    const auto next =
        std::find_if(hit, hits.end(), [&](const auto& h) { return h.move != hit->move; });
    text += concat(text.empty() ? "" : ", ", name_of(hit->move),
                   next - hit > 1 ? concat(" x", next - hit) : "");
    hit = next;
  }
  return text;
}

}  // namespace

std::string Combo::moves_text() const {
  const std::span hits = line.hits;
  if (hits_in_loop == 0) return listed(hits);
  return concat(listed(hits.first(hits_before_loop)), ", then (",
                listed(hits.subspan(hits_before_loop, hits_in_loop)), ") over and over");
}

int Combo::first_frame() const {
  return set_up.state.frame + (line.hits.empty() ? 0 : line.hits.front().frame - 1);
}

ComboSearch::ComboSearch(const Character& character, RuleSet rules)
    : matchup_{.characters = {character, character},
               .start_hp = {0, 0},
               .knockouts = false,
               .round_frames = INT32_MAX,
               .rules = rules} {
  std::vector<ComboSetUp> set_ups;
  for (const bool with_energy : {false, true}) {
    for (const bool in_corner : {false, true})
      set_ups.emplace_back(matchup_, in_corner, with_energy);
  }
  for (const bool may_throw : {false, true}) {
    for (const ComboSetUp& set_up : set_ups)
      combos_.push_back(longest_from(matchup_, set_up, may_throw));
  }
}

const Combo& ComboSearch::longest() const {
  const auto loop =
      std::ranges::find_if(combos_, [](const Combo& c) { return c.hits_in_loop > 0; });
  if (loop != combos_.end()) return *loop;
  return *std::ranges::max_element(combos_, {}, [](const Combo& c) { return size_of(c.line); });
}

Replay ComboSearch::replay_of(const Combo& combo) const {
  std::vector<PerSide<Key>> keys = combo.set_up.keys;
  for (const Key key : combo.line.keys) keys.push_back({key, key::none});
  keys.resize(keys.size() + frames_per_second);
  Replay replay = empty_replay(matchup_);
  State state = opening_state(matchup_);
  for (const PerSide<Key>& played : keys) {
    step(state, matchup_, played);
    replay.frames.push_back(record_of(state));
  }
  return replay;
}

Table ComboSearch::table() const {
  Table table{concat("The longest combos found, by the rules of ", name_of(matchup_.rules)),
              {"throws", "where", "energy", "hits", "damage", "moves"},
              {},
              "The victim, of the same character, never has control between these hits."};
  for (const Combo& combo : combos_) {
    const bool loops = combo.hits_in_loop > 0;
    table.rows.push_back(
        {combo.may_throw ? "yes" : "no", combo.set_up.cornered ? "corner" : "mid-stage",
         to_text(combo.set_up.state.fighters.p1.energy),
         loops ? "endless" : concat(combo.line.hits.size(), combo.cut_short ? " or more" : ""),
         loops ? "-" : to_text(combo.line.damage()),
         combo.line.hits.empty() ? "-" : combo.moves_text()});
  }
  return table;
}

}  // namespace icebreaker

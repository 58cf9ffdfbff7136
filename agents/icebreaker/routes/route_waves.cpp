// The route search in the vector lanes.
#include <numeric>

#include "agents/icebreaker/routes/route_search.hpp"

namespace icebreaker {
namespace {

// More would fill the lanes better, but a short move would often land in a beam that was taken.
constexpr int beams_in_a_wave = 2;

// By the frame data alone: the move would keep us busy until the opponent is free, and could not
// hit it before then.
bool looks_hopeless(const Motion& motion, const Character& character, RuleSet rules,
                    const Fighter& victim, int helpless) {
  constexpr int shortest_fall = 8;
  const int shortest =
      ends_on_the_floor(motion, rules)
          ? std::min(motion.frames, character[Action::landing].frames + shortest_fall)
          : motion.frames;
  const AttackData& attack = motion.attack;
  return !motion.control && shortest - Pilot::lead_frames > helpless &&
         (attack.type == AttackType::none || attack.start_up > helpless ||
          victim.stance == Stance::down);
}

// Links that share a vector end together if their moves are as long. A walk or a guard is brief.
void sort_by_length(std::span<ComboLink> links, const Character& character,
                    std::vector<ComboLink*>& sorted) {
  constexpr int longest = 63;
  const auto place_of = [&](const ComboLink& link) {
    const Motion& motion = character[link.move];
    return longest - (motion.control ? 0 : std::clamp(motion.frames, 0, longest));
  };
  std::array<int, longest + 1> starts{};
  for (const ComboLink& link : links) ++starts[place_of(link)];
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
  sorted.resize(links.size());
  for (ComboLink& link : links) sorted[starts[place_of(link)]++] = &link;
}

}  // namespace

void RouteSearch::finish(const BatchRules& rules) {
  thread_local Wave wave;  // Its room is used again by every search.
  while (!is_over()) {
    take_wave(wave);
    play_links(rules, side_, wave.by_length);
    for (std::size_t i = 0; i < wave.links.size(); ++i) {
      const ComboLink& link = wave.links[i];
      const Line& line = *wave.parents[i];
      if (link.outcome == ComboLink::Outcome::dropped) continue;
      const bool has_arrived = link.outcome == ComboLink::Outcome::arrived;
      trial_.standing = line.standing;
      copy_state(has_arrived ? *link.end : line.state, trial_.state);
      if (has_arrived) trial_.standing.down_frames += link.down_frames;
      if (has_arrived ? judge() : play(link.move))
        keep({link.move, line.state.frame, line.likeness});
    }
  }
}

// Empties the first beams, and makes a link for each move of their lines.
void RouteSearch::take_wave(Wave& wave) {
  while (beams_[next_beam_].empty()) ++next_beam_;
  std::size_t taken = 0;
  for (int i = next_beam_; i < std::min<int>(next_beam_ + beams_in_a_wave, std::ssize(beams_));
       ++i) {
    for (Beam& beam = beams_[i]; !beam.empty(); beam.pop_back(), --waiting_lines_) {
      if (i >= scope_.horizon) continue;
      if (taken == wave.lines.size()) wave.lines.emplace_back();
      Line& line = wave.lines[taken++];
      line.standing = beam.back().standing;
      line.likeness = digest_of(beam.back().state);  // To the pixel, as its steps need.
      copy_state(beam.back().state, line.state);
    }
    if (beams_[i].capacity() > 0) spare_beams_.push_back(std::exchange(beams_[i], {}));
  }
  if (wave.ends.size() < taken * action_count) wave.ends.resize(taken * action_count);
  wave.links.clear();
  wave.parents.clear();
  const Character& character = matchup_.characters[side_];
  for (const Line& line : std::span(wave.lines).first(taken)) {
    const Fighter& self = line.state.fighters[side_];
    const Fighter& foe = line.state.fighters[other(side_)];
    const int helpless = frames_until_free(foe, matchup_.characters[other(side_)]);
    const Projectiles& flying = line.state.projectiles;
    const bool has_fired = std::ranges::find(flying, side_, &Attack::owner) != flying.end();
    for (const Action move : options_for(self, character)) {
      const Motion& motion = character[move];
      if (!has_fired && looks_hopeless(motion, character, matchup_.rules, foe, helpless)) continue;
      wave.links.push_back({&line.state, move, MoveEntry(move, self, character).frames_left(),
                            &wave.ends[wave.links.size()]});
      wave.parents.push_back(&line);
    }
  }
  sort_by_length(wave.links, character, wave.by_length);
}

}  // namespace icebreaker

#include "agents/icebreaker/routes/route_search.hpp"

#include "simulator/step.hpp"

namespace icebreaker {
namespace {

constexpr int longest_route_step = ComboLink::most_frames;
// A slower knock-out with fewer gaps may yet be the better one.
constexpr int knockout_slack = 30;
constexpr int most_useful_tempo = 40;
// In HP. The fourth hit of a combo is the first with a bonus.
constexpr int hits_to_bonus = 4;
constexpr double combo_hit_worth = 2;
constexpr double cornering_worth = 0.01;  // A pixel.

void step_alone(State& state, const Matchup& matchup, Side side, MoveEntry& entry) {
  PerSide<Key> keys{};
  keys[side] = entry.key(state.fighters[side], matchup.characters[side], state.frame);
  step(state, matchup, keys);
}

bool has_choice(const State& state, const Matchup& matchup, Side side, const MoveEntry& entry) {
  return entry.is_over() && can_choose(state.fighters[side], matchup.characters[side]);
}

}  // namespace

bool play_to_choice(State& state, const Matchup& matchup, Side side, MoveEntry entry) {
  for (int frame = 0; frame < longest_route_step && !round_over(state, matchup); ++frame) {
    if (has_choice(state, matchup, side, entry)) return true;
    step_alone(state, matchup, side, entry);
  }
  return false;
}

RouteSearch::RouteSearch(const Matchup& matchup, Side side) : matchup_(matchup), side_(side) {}

void RouteSearch::begin(const State& state, const Weights& weights, const Scope& scope) {
  weights_ = weights;
  scope_ = scope;
  first_frame_ = state.frame;
  first_lead_ = lead_in(state);
  for (Beam& beam : beams_) beam.clear();
  beams_.resize(std::max<std::size_t>(beams_.size(), scope.horizon));
  trails_.clear();
  finished_.reset();
  beams_.front().push_back({.state = state});
  next_beam_ = 0;
  waiting_lines_ = 1;
}

void RouteSearch::try_moves(std::span<const Action> moves) {
  start_trial_from(beams_.front().front());
  for (const Action move : moves) {
    const ActionList options =
        options_for(trial_.state.fighters[side_], matchup_.characters[side_]);
    const Route::Step step{move, trial_.state.frame, digest_of(trial_.state)};
    if (std::ranges::find(options, move) == options.end() || !play(move)) return;
    if (!keep(step)) leave_trail(step);
    if (is_finished(trial_)) return;
  }
}

void RouteSearch::advance(std::int64_t last, const Deadline& deadline) {
  while (!is_over() && frames_simulated_ < last && !deadline.passed()) {
    Beam& beam = beams_[next_beam_];
    if (beam.empty()) {
      // A whole round's beams would take a hundred megabytes, so their room is used again.
      if (beam.capacity() > 0) spare_beams_.push_back(std::exchange(beam, {}));
      ++next_beam_;
      continue;
    }
    if (next_beam_ < scope_.horizon) extend(beam.back());
    beam.pop_back();
    --waiting_lines_;
  }
}

void RouteSearch::extend(const Line& line) {
  const std::uint64_t digest = digest_of(line.state);
  for (const Action move : options_for(line.state.fighters[side_], matchup_.characters[side_])) {
    if (next_beam_ == 0 && scope_.first_move.value_or(move) != move) continue;
    start_trial_from(line);
    if (play(move)) keep({move, line.state.frame, digest});
  }
}

void RouteSearch::start_trial_from(const Line& line) {
  trial_.standing = line.standing;
  copy_state(line.state, trial_.state);
}

// Takes the trial to our next choice. Returns false if it is to be dropped.
bool RouteSearch::play(Action move) {
  State& state = trial_.state;
  Standing& standing = trial_.standing;
  const Fighter& foe = state.fighters[other(side_)];
  const int last_frame = state.frame + longest_route_step;
  MoveEntry entry(move, state.fighters[side_], matchup_.characters[side_]);
  do {
    const bool is_free = foe.control && state.frame >= first_frame_ + scope_.idle_frames;
    standing.free_frames += is_free ? 1 : 0;
    standing.down_frames += foe.action == Action::down || foe.action == Action::rise ? 1 : 0;
    standing.gap = is_free ? standing.gap + 1 : 0;
    if (standing.gap > weights_.longest_gap || state.frame == last_frame) return false;
    step_alone(state, matchup_, side_, entry);
    ++frames_simulated_;
  } while (!round_over(state, matchup_) && !has_choice(state, matchup_, side_, entry));
  return judge();
}

// Returns false if the trial is to be dropped.
bool RouteSearch::judge() {
  const State& state = trial_.state;
  Standing& standing = trial_.standing;
  standing.frame = state.frame;
  standing.knocks_out = matchup_.knockouts && state.fighters[other(side_)].hp <= 0;
  standing.damage = lead_in(state) - first_lead_;
  standing.gain = standing.damage - weights_.pace * (state.frame - first_frame_) -
                  weights_.gap_cost * standing.free_frames -
                  weights_.down_cost * standing.down_frames;
  standing.worth = standing.gain + (round_over(state, matchup_) ? 0 : promise_of(state));
  return !matchup_.knockouts || state.fighters[side_].hp > 0;
}

double RouteSearch::promise_of(const State& state) const {
  const Side foe = other(side_);
  const Fighter& self = state.fighters[side_];
  const Character& character = matchup_.characters[side_];
  const int tempo = frames_until_free(state.fighters[foe], matchup_.characters[foe]) -
                    frames_until_free(self, character);
  int on_its_way = 0;
  for (const Attack& projectile : state.projectiles) {
    if (projectile.owner() == side_ && Reach(state, matchup_, side_).frames_to_hit(projectile))
      on_its_way += character[projectile.action].attack.hit_damage;
  }
  return on_its_way + weights_.energy * self.energy +
         weights_.tempo * std::min(tempo, most_useful_tempo) -
         weights_.closeness * distance_x(state, matchup_) / 100 -
         cornering_worth * room_behind(state, matchup_, foe) +
         combo_hit_worth * std::min(self.combo, hits_to_bonus);
}

// Returns whether the trial, which has just made this step, is good enough to keep.
bool RouteSearch::keep(const Route::Step& step) {
  const Standing& standing = trial_.standing;
  const int frames = standing.frame - first_frame_;
  if (is_finished(trial_)) {
    if (finished_ && !standing.beats(*finished_)) return false;
    leave_trail(step);
    finished_ = standing;
    if (standing.knocks_out) scope_.horizon = std::min(scope_.horizon, frames + knockout_slack);
    return true;
  }
  Beam& beam = beams_[frames];
  if (beam.capacity() == 0 && !spare_beams_.empty()) {
    beam = std::move(spare_beams_.back());
    spare_beams_.pop_back();
  }
  constexpr int pixels_alike = 8;
  const std::uint64_t likeness = digest_of(trial_.state, pixels_alike);
  auto place = std::ranges::find(beam, likeness, &Line::likeness);
  if (place == beam.end() && std::ssize(beam) < scope_.width) {
    place = beam.emplace(beam.end());
    ++waiting_lines_;
  } else {
    if (place == beam.end())
      place = std::ranges::min_element(beam, {}, [](const Line& l) { return l.standing.worth; });
    if (!standing.beats(place->standing)) return false;
  }
  leave_trail(step);
  place->standing = standing;
  place->likeness = likeness;
  copy_state(trial_.state, place->state);
  return true;
}

void RouteSearch::leave_trail(const Route::Step& step) {
  trails_.push_back({trial_.standing.trail, step});
  trial_.standing.trail = static_cast<int>(trails_.size()) - 1;
}

bool RouteSearch::is_finished(const Line& line) const {
  return round_over(line.state, matchup_) || line.state.frame >= first_frame_ + scope_.horizon;
}

int RouteSearch::lead_in(const State& state) const {
  const PerSide<int> hp = result_of(state, matchup_).hp;
  return hp[side_] - hp[other(side_)];
}

Route RouteSearch::best() const {
  std::optional<Standing> chosen = finished_;
  // Those that wait have all come at least as far as the beam in hand.
  const bool has_come_far = 2 * next_beam_ >= scope_.horizon;
  for (int i = next_beam_; !finished_ && has_come_far && i < scope_.horizon; ++i) {
    for (const Line& line : beams_[i]) {
      if (!chosen || line.standing.beats(*chosen)) chosen = line.standing;
    }
  }
  if (!chosen) return {};
  Route route{{}, chosen->frame, chosen->damage, chosen->gain, chosen->knocks_out};
  for (int at = chosen->trail; at >= 0; at = trails_[at].parent)
    route.steps.push_back(trails_[at].step);
  std::ranges::reverse(route.steps);
  return route;
}

}  // namespace icebreaker

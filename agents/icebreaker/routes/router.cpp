#include "agents/icebreaker/routes/router.hpp"

#include <set>

#include "simulator/step.hpp"
#include "simulator/text/text.hpp"

namespace icebreaker {
namespace {

// About how many frames are simulated for each line of width and each frame of the horizon.
constexpr int frames_per_line = 150;
constexpr int widest_search = 12;
// A search from a later step gets at least so many frames.
constexpr int frames_to_think = 10;
constexpr double guessing_share = 0.5;  // Of a frame's time, for trying the scouted loops.
constexpr int scouted_frames = 15 * frames_per_second;
constexpr std::int64_t most_frames_scouted = 3'000'000;  // For each of the searches.
// Two parts of a scouted route are the same loop if they begin with so many equal moves.
constexpr std::size_t telling_moves = 6;

}  // namespace

Router::Settings Router::Settings::read(Parameters& p, bool speedrunning, const Settings& usual) {
  const std::string prefix = speedrunning ? "speed_route_" : "route_";
  p.use_in({!speedrunning, speedrunning});
  const auto speed_count = [&](const char* name, int fallback, double most, const char* help) {
    return speedrunning ? p.count(prefix + name, fallback, {0, most}, help) : 0;
  };
  const int budget =
      p.count(prefix + "budget", usual.budget, {0, 1 << 24},
              "simulated frames for each frame's search for a combo route; 0 turns routes off");
  if (budget == 0) p.use_in({false, false});
  const RouteSearch::Weights& w = usual.weights;
  return {
      budget,
      p.count(prefix + "horizon", usual.horizon, {10, 600}, "frames that a route must last"),
      speed_count("unseen_frames", usual.unseen_frames, most_hidden_frames,
                  "a route is followed even if the opponent could act on this many hidden frames"),
      speed_count("scouting_width", usual.scouting_width, 64,
                  "the beam width of the search for openings and loops before a game; 0 for none"),
      speed_count("opening_frames", usual.opening_frames, 120,
                  "frames at a round's start in which the opponent is assumed not to attack"),
      p.weight(prefix + "least_gain", usual.least_gain, {-120, 60},
               "the least damage that a route must do beyond route_pace, in HP"),
      {p.count(prefix + "longest_gap", w.longest_gap, {0, 30},
               "frames in a row for which a route may let the opponent act"),
       p.weight(prefix + "gap_cost", w.gap_cost, {0, 8}, "HP that each such frame costs"),
       p.weight(prefix + "pace", w.pace, {0, 1.5}, "HP that a frame of a route costs"),
       p.weight(prefix + "energy", w.energy, {0, 0.8}, "HP that a point of energy is worth in it"),
       p.weight(prefix + "tempo", w.tempo, {0, 0.8}, "HP that being free a frame sooner is worth"),
       p.weight(prefix + "closeness", w.closeness, {0, 15}, "HP that 100 pixels cost"),
       p.weight(prefix + "down_cost", w.down_cost, {0, 4},
                "HP that each frame of a knock-down costs, since a knock-down ends a loop")}};
}

Router::Router(const Timeline& timeline, const Settings& settings)
    : timeline_(timeline), settings_(settings), search_(timeline.matchup(), timeline.side()) {
  if (settings.budget > 0 && settings.scouting_width > 0) scout();
}

// The sprites and the rules are still a guess, so only the moves are kept, to be tried later.
void Router::scout() {
  State opening = opening_state(timeline_.matchup());
  step(opening, timeline_.matchup(), {});
  std::set<std::vector<Action>> beginnings;
  for (const double thrift : {0.5, 1.0, 1.5}) {
    RouteSearch::Weights weights = settings_.weights;
    weights.energy *= thrift;
    search_.begin(opening, weights, {scouted_frames, settings_.scouting_width, frames_per_second});
    search_.advance(search_.frames_simulated() + most_frames_scouted, {});
    const std::vector<Action> moves = search_.best().moves();
    for (auto first = moves.begin(); moves.end() - first > std::ptrdiff_t{telling_moves}; ++first) {
      if (beginnings.emplace(first, first + telling_moves).second)
        loops_.emplace_back(first, moves.end());
    }
  }
}

std::optional<Action> Router::choose(const Forecast& forecast, const Deadline& deadline) {
  if (!trusts(forecast)) return std::nullopt;
  think(forecast.state, deadline);
  if (root_step_ == route_.next) adopt_result(route_.next);
  return route_.follow(forecast.state);
}

bool Router::ponder(Key answer, const MoveEntry& entry, const Deadline& deadline) {
  if (timeline_.next_frame() == 0) {
    route_.next = route_.steps.size();
    root_.frame = -1;
  }
  if (settings_.budget == 0 || timeline_.next_frame() == 0) return false;
  const Forecast& forecast = timeline_.forecast();
  if (!trusts(forecast)) return false;
  copy_state(forecast.state, coming_);
  PerSide<Key> keys{};
  keys[timeline_.side()] = answer;
  step(coming_, timeline_.matchup(), keys);
  if (!play_to_choice(coming_, timeline_.matchup(), timeline_.side(), entry)) return false;
  think(coming_, deadline);
  return route_.leads_on_from(coming_) || (root_step_ && same_but_for_keys(root_, coming_));
}

Route Router::route_from(const Forecast& forecast, std::optional<Action> first_move) {
  if (!trusts(forecast)) return {};
  search_.begin(forecast.state, settings_.weights,
                {settings_.horizon, widest_search, 0, first_move});
  search_.advance(INT64_MAX, {});
  const Route found = search_.best();
  return found.is_worth(settings_.least_gain) ? found : Route();
}

bool Router::trusts(const Forecast& forecast) const {
  return settings_.budget > 0 && forecast.surprising_frames == 0 &&
         (forecast.their_free_frames <= settings_.unseen_frames ||
          forecast.state.frame < settings_.opening_frames);
}

// One frame's work, given the state at our next choice.
void Router::think(const State& choice, const Deadline& deadline) {
  const std::int64_t last = search_.frames_simulated() + settings_.budget;
  if (route_.leads_on_from(choice)) {
    if (root_step_ == route_.next && !route_.steps[route_.next].fits(root_)) root_step_.reset();
    if (!root_step_) search_ahead(choice, deadline);
  } else if (!same_but_for_keys(root_, choice)) {
    root_step_.reset();
    const bool is_opening = settings_.opening_frames > 0 && choice.frame == 1;
    if (is_opening || !choice.fighters[other(timeline_.side())].control)
      begin_search(choice, route_.next, deadline);
  }
  if (const std::optional<std::size_t> step = root_step_) {
    search_.advance(last, deadline);
    if (search_.is_over()) adopt_result(*step);
  }
}

// If the route is running out or was found in haste, from a step that leaves time to do better.
void Router::search_ahead(const State& choice, const Deadline& deadline) {
  const int frames_left = route_.end_frame - choice.frame;
  if (!is_hasty_ && (route_.knocks_out || 3 * frames_left > 2 * settings_.horizon)) return;
  const Side side = timeline_.side();
  const Matchup& matchup = timeline_.matchup();
  State state = choice;
  std::size_t step = route_.next;
  for (; step < route_.steps.size() && state.frame < timeline_.next_frame() + frames_to_think;
       ++step) {
    const MoveEntry entry(route_.steps[step].move, state.fighters[side], matchup.characters[side]);
    if (!play_to_choice(state, matchup, side, entry)) return;
  }
  if (!same_but_for_keys(root_, state)) begin_search(state, step, deadline);
}

void Router::begin_search(const State& state, std::size_t step, const Deadline& deadline) {
  copy_state(state, root_);
  root_step_ = step;
  const std::int64_t frames =
      std::int64_t{settings_.budget} * (state.frame - timeline_.next_frame() + 1);
  width_ = static_cast<int>(
      std::clamp<std::int64_t>(frames / (frames_per_line * settings_.horizon), 1, widest_search));
  search_.begin(state, settings_.weights,
                {settings_.horizon, width_, settings_.opening_frames - state.frame});
  search_.try_moves(route_.moves(step));
  for (const std::vector<Action>& loop : loops_) {
    if (!deadline.passed(guessing_share)) search_.try_moves(loop);
  }
}

void Router::adopt_result(std::size_t step) {
  root_step_.reset();
  Route found = search_.best();
  if (!found.is_worth(settings_.least_gain)) {
    is_hasty_ = false;
    return;
  }
  found.steps.insert(found.steps.begin(), route_.steps.begin() + std::ptrdiff_t(route_.next),
                     route_.steps.begin() + std::ptrdiff_t(step));
  route_ = std::move(found);
  is_hasty_ = 2 * width_ < widest_search;
}

std::string Router::explain() const {
  constexpr std::size_t steps_shown = 3;
  std::string text = concat(name_of(last_move()), " follows a route",
                            route_.knocks_out ? " to the knock-out" : "");
  for (std::size_t i = route_.next; i < std::min(route_.steps.size(), route_.next + steps_shown);
       ++i)
    text += concat("\n  Then ", name_of(route_.steps[i].move));
  return text;
}

}  // namespace icebreaker

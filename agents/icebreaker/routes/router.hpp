// Turns a blow that has landed into a combo, on whatever motion data the game has.
//
// While the opponent is helpless the fight has one player, and the delay hides nothing. So a beam
// search can look seconds ahead, where rollouts would not find a narrow line. It runs in the frames
// between choices: from the next choice if there is no route, and else from a later step of it.
#pragma once

#include "agents/icebreaker/routes/route_search.hpp"
#include "agents/parameters.hpp"

namespace icebreaker {

class Router {
 public:
  struct Settings {
    // Speedrunning's parameters begin with "speed_", and only it scouts.
    static Settings read(Parameters& parameters, bool speedrunning, const Settings& usual);

    int budget = 0;
    int horizon = 0;
    int unseen_frames = 0;
    int scouting_width = 0;
    int opening_frames = 0;
    double least_gain = 0;
    RouteSearch::Weights weights;
  };

  // Searches the whole round for its fastest openings and loops, which takes up to a second. The
  // timeline must outlive this.
  Router(const Timeline& timeline, const Settings& settings);

  // On a frame with a choice. None if it knows no route that is good enough.
  std::optional<Action> choose(const Forecast& forecast, const Deadline& deadline);
  // On any other, once `answer` has left `entry` as it is. Returns whether it has a route for the
  // next choice, or is searching for one.
  bool ponder(Key answer, const MoveEntry& entry, const Deadline& deadline);

  // For reviewing another player's game: the best route from here, at leisure. It has no steps if
  // none is good enough.
  Route route_from(const Forecast& forecast, std::optional<Action> first_move = {});

  // Of the last choice that it made.
  [[nodiscard]] std::string explain() const;
  [[nodiscard]] Action last_move() const { return route_.steps[route_.next - 1].move; }

 private:
  void scout();
  [[nodiscard]] bool trusts(const Forecast& forecast) const;
  void think(const State& choice, const Deadline& deadline);
  void search_ahead(const State& choice, const Deadline& deadline);
  void begin_search(const State& state, std::size_t step, const Deadline& deadline);
  void adopt_result(std::size_t step);

  const Timeline& timeline_;
  Settings settings_;
  RouteSearch search_;
  std::vector<std::vector<Action>> loops_;

  Route route_;
  bool is_hasty_ = false;  // It was found by a narrow search.

  // The last search. It may be over.
  State root_;
  std::optional<std::size_t> root_step_;  // The step of the route that its result replaces.
  int width_ = 0;
  State coming_;
};

}  // namespace icebreaker

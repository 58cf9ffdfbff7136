// A beam search for the route that takes HP fastest from an opponent who presses nothing.
//
// A real opponent does press, so each frame on which it is free costs something, and a line that
// leaves it free for long is dropped. Lines compete with those that reach a choice on the same
// frame. The search can be stopped and taken up again, so that its work spreads over frames.
#pragma once

#include <utility>
#include <vector>

#include "agents/icebreaker/routes/route.hpp"
#include "agents/prediction/move_runner.hpp"
#include "simulator/batch/links.hpp"

namespace icebreaker {

// Plays on to our next choice, while the opponent presses nothing. Returns false if there is none
// in this round, or none soon.
bool play_to_choice(State& state, const Matchup& matchup, Side side, MoveEntry entry);

class RouteSearch {
 public:
  // The help texts in Router::Settings say what each means.
  struct Weights {
    int longest_gap = 0;
    double gap_cost = 0;
    double pace = 0;
    double energy = 0;
    double tempo = 0;
    double closeness = 0;
    double down_cost = 0;
  };
  struct Scope {
    int horizon = 0;                   // In frames.
    int width = 0;                     // Lines kept for each frame.
    int idle_frames = 0;               // The opponent is taken to be harmless for so long.
    std::optional<Action> first_move;  // If no other is to be tried.
  };

  // The matchup must outlive this.
  RouteSearch(const Matchup& matchup, Side side);

  // We must have a choice in this state.
  void begin(const State& state, const Weights& weights, const Scope& scope);
  // Adds the lines that these moves give, as far as they work. Call it before advance().
  void try_moves(std::span<const Action> moves);
  // Goes on until frames_simulated() reaches `last`.
  void advance(std::int64_t last, const Deadline& deadline);
  // Goes on to the end in the vector lanes, and skips the moves that look hopeless. It is only for
  // routes with no gap, no idle frames and any first move.
  void finish(const BatchRules& rules);
  [[nodiscard]] bool is_over() const { return waiting_lines_ == 0; }
  [[nodiscard]] std::int64_t frames_simulated() const { return frames_simulated_; }
  // The best to reach the horizon, or else the best so far. It has no steps if all were dropped.
  [[nodiscard]] Route best() const;

 private:
  struct Standing {
    [[nodiscard]] bool beats(const Standing& rival) const {
      return std::pair(knocks_out, worth) > std::pair(rival.knocks_out, rival.worth);
    }

    double gain = 0;
    double worth = 0;  // With what the position promises.
    int damage = 0;
    int trail = -1;
    int frame = 0;
    int down_frames = 0;
    int free_frames = 0;  // The opponent's.
    int gap = 0;          // How many of those are the latest frames.
    bool knocks_out = false;
  };
  struct Line {
    Standing standing;
    std::uint64_t likeness = 0;
    State state;
  };
  struct Trail {
    int parent;
    Route::Step step;
  };
  using Beam = std::vector<Line>;

  // What finish() has in hand. Each link has an end, and the line that it comes from.
  struct Wave {
    std::vector<Line> lines;
    std::vector<ComboLink> links;
    std::vector<State> ends;
    std::vector<const Line*> parents;
    std::vector<ComboLink*> by_length;
  };

  void take_wave(Wave& wave);
  void extend(const Line& line);
  void start_trial_from(const Line& line);
  bool play(Action move);
  bool judge();
  [[nodiscard]] double promise_of(const State& state) const;
  bool keep(const Route::Step& step);
  void leave_trail(const Route::Step& step);
  [[nodiscard]] bool is_finished(const Line& line) const;
  [[nodiscard]] int lead_in(const State& state) const;

  const Matchup& matchup_;
  Side side_;
  Weights weights_;
  Scope scope_;
  int first_frame_ = 0;
  int first_lead_ = 0;
  int next_beam_ = 0;
  int waiting_lines_ = 0;
  std::vector<Beam> beams_;  // By frames since the first.
  std::vector<Beam> spare_beams_;
  std::vector<Trail> trails_;
  std::optional<Standing> finished_;
  Line trial_;
  std::int64_t frames_simulated_ = 0;
};

// For routes without a gap, which keep a loop going.
constexpr RouteSearch::Weights loop_weights{
    .pace = 0.5, .energy = 0.1, .tempo = 0.2, .closeness = 3, .down_cost = 2};

}  // namespace icebreaker

// UCT (Kocsis and Szepesvari, 2006) as the sample MctsAi has it.
//
// The tree holds only our own actions. The opponent moves at random inside each playout, so
// simultaneous moves are treated as chance.
#pragma once

#include <span>
#include <vector>

#include "agents/action_list.hpp"
#include "agents/agent.hpp"
#include "agents/parameters.hpp"
#include "simulator/random.hpp"

namespace icebreaker {

inline constexpr int playout_frames = 60;
inline constexpr int actions_per_playout = 5;

// MctsAi's choices: all that a fighter can afford, but for standing, crouching or falling idle.
ActionList mcts_actions(const Character& character, const Fighter& fighter);

// Our HP change less the opponent's.
int hp_swing(const State& before, const State& after, Side side);

class Playouts {
 public:
  virtual ~Playouts() = default;
  // Plays these actions of ours, then random ones, and returns the score.
  virtual int play(std::span<const Action> opening) = 0;
};

class Uct {
 public:
  Uct(Parameters& parameters, int default_playouts);

  // Returns the most visited action.
  Action search(const ActionList& actions, Playouts& playouts, const Deadline& deadline,
                Random& random);
  // Of the last search, which was among these actions: each one's share of the visits, and the mean
  // score of the one returned. None if the deadline left it no playout.
  [[nodiscard]] std::optional<MoveEstimates> estimates(const ActionList& actions) const;

 private:
  struct Node {
    double total = 0;
    int visits = 0;
    int first_child = 0;  // 0 until it is expanded.
  };

  int expand(int child_count);
  int select(const Node& parent, int child_count, Random& random) const;

  int playouts_;
  int expansion_visits_;
  double exploration_;
  std::vector<Node> nodes_;
};

}  // namespace icebreaker

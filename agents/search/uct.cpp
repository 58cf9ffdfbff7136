#include "agents/search/uct.hpp"

#include <algorithm>
#include <limits>

#include "agents/portable_math.hpp"

namespace icebreaker {
namespace {

constexpr int tree_depth = 2;

}  // namespace

ActionList mcts_actions(const Character& character, const Fighter& fighter) {
  ActionList actions;
  for (const Action action : affordable_actions(character, fighter)) {
    if (action != Action::stand && action != Action::crouch && action != Action::air)
      actions.push_back(action);
  }
  if (actions.empty()) actions.push_back(Action::stand);
  // A tie goes to the first action, and these are the ones that MctsAi's keys show it favouring.
  for (const Action favourite : {Action::stand_d_db_ba, Action::stand_d_df_fc}) {
    const auto found = std::ranges::find(actions, favourite);
    if (found != actions.end()) std::rotate(actions.begin(), found, found + 1);
  }
  return actions;
}

int hp_swing(const State& before, const State& after, Side side) {
  const auto change = [&](Side whose) {
    return after.fighters[whose].hp - before.fighters[whose].hp;
  };
  return change(side) - change(other(side));
}

Uct::Uct(Parameters& parameters, int default_playouts)
    : playouts_(parameters.count("playouts", default_playouts, {1, 1'000'000},
                                 "playouts for each decision")),
      expansion_visits_(
          parameters.count("expansion", 10, {1, 1000}, "visits after which a node gets children")),
      exploration_(parameters.weight("exploration", 3, {0, 100}, "the constant in UCB1, in HP")) {}

int Uct::expand(int child_count) {
  const int first = static_cast<int>(nodes_.size());
  nodes_.resize(first + child_count);
  return first;
}

int Uct::select(const Node& parent, int child_count, Random& random) const {
  const auto children = std::span(nodes_).subspan(parent.first_child, child_count);
  if (const auto unvisited = std::ranges::count(children, 0, &Node::visits); unvisited > 0) {
    int skipped = random.below(static_cast<int>(unvisited));
    for (int child = 0;; ++child) {
      if (children[child].visits == 0 && skipped-- == 0) return child;
    }
  }
  const double spread = 2 * natural_log(parent.visits);
  int best = 0;
  double best_bound = std::numeric_limits<double>::lowest();
  for (int child = 0; child < child_count; ++child) {
    const Node& node = children[child];
    const double bound = node.total / node.visits + exploration_ * std::sqrt(spread / node.visits);
    if (bound > best_bound) {
      best = child;
      best_bound = bound;
    }
  }
  return best;
}

Action Uct::search(const ActionList& actions, Playouts& playouts, const Deadline& deadline,
                   Random& random) {
  const int width = static_cast<int>(actions.size());
  nodes_.assign(1, {.first_child = 1});
  expand(width);
  for (int playout = 0; playout < playouts_ && !deadline.passed(); ++playout) {
    std::array<int, tree_depth + 1> path{};
    std::array<Action, tree_depth> opening{};
    int depth = 0;
    for (; depth < tree_depth; ++depth) {
      const int node = path[depth];
      if (nodes_[node].first_child == 0) {
        if (nodes_[node].visits < expansion_visits_) break;
        const int first_child = expand(width);
        nodes_[node].first_child = first_child;
      }
      const int child = select(nodes_[node], width, random);
      opening[depth] = actions[child];
      path[depth + 1] = nodes_[node].first_child + child;
    }
    const int score = playouts.play(std::span(opening).first(depth));
    for (const int node : std::span(path).first(depth + 1)) {
      nodes_[node].total += score;
      ++nodes_[node].visits;
    }
  }
  const auto children = std::span(nodes_).subspan(1, width);
  return actions[std::ranges::max_element(children, {}, &Node::visits) - children.begin()];
}

std::optional<MoveEstimates> Uct::estimates(const ActionList& actions) const {
  if (nodes_.empty() || nodes_.front().visits == 0) return std::nullopt;
  const auto children = std::span(nodes_).subspan(1, actions.size());
  const Node& best = *std::ranges::max_element(children, {}, &Node::visits);
  MoveEstimates estimates{.value = best.total / best.visits};
  for (std::size_t i = 0; i < actions.size(); ++i) {
    estimates.probabilities[index_of(actions[i])] =
        static_cast<double>(children[i].visits) / nodes_.front().visits;
  }
  return estimates;
}

}  // namespace icebreaker

#include "harness/jobs/ladder/highlights.hpp"

#include <limits>

namespace icebreaker {
namespace {

constexpr std::int64_t most_worst_shown = 240;

}  // namespace

Highlights::Highlights(int entrants, std::int64_t pairings, std::int64_t characters)
    : grain_(2 * pairings * characters <= most_worst_shown ? Grain::character
             : 2 * pairings <= most_worst_shown            ? Grain::pairing
                                                           : Grain::agent),
      per_group_(std::max<std::int64_t>(
          1, grain_ == Grain::agent ? most_worst_shown / entrants
                                    : usual_games_shown / (2 * pairings * characters))) {}

Highlights::Group Highlights::group_of(const GameOrder& order, int kind) const {
  const bool is_worst = kind == Notability::worst_for_p1 || kind == Notability::worst_for_p2;
  const bool p1_first =
      is_worst ? kind == Notability::worst_for_p1 : order.places.p1 < order.places.p2;
  const Side side = p1_first ? Side::p1 : Side::p2;
  return {is_worst ? Notability::worst_for_p1 : static_cast<Notability::Kind>(kind),
          order.places[side], grain_ == Grain::agent ? 0 : order.places[other(side)],
          grain_ == Grain::character ? (p1_first ? order.game : order.game.swapped()).label() : ""};
}

Notability::Bars Highlights::bars_for(const GameOrder& order) const {
  Notability::Bars bars;
  for (int kind = 0; kind < Notability::kinds; ++kind) {
    const auto group = groups_.find(group_of(order, kind));
    bars[kind] = group != groups_.end() && group->second.size() == per_group_
                     ? group->second.rbegin()->first
                     : Notability::Severity{std::numeric_limits<std::int64_t>::min()};
  }
  return bars;
}

std::vector<Highlights::Game> Highlights::add(const GameOrder& order, const GameRecord& record) {
  const Notability ending(record.result);
  std::vector<Game> dropped;
  for (int kind = 0; kind < Notability::kinds; ++kind) {
    const std::optional<Notability::Severity>& severity = ending.severities[kind];
    if (!severity) continue;
    Worst& worst = groups_[group_of(order, kind)];
    if (worst.size() == per_group_ && *severity <= worst.rbegin()->first) continue;
    worst.emplace(*severity, order.number);
    if (!games_.contains(order.number)) games_.emplace(order.number, Game{order, record});
    if (worst.size() <= per_group_) continue;
    const std::int64_t displaced = worst.extract(std::prev(worst.end())).mapped();
    if (!is_kept(games_.at(displaced).order))
      dropped.push_back(std::move(games_.extract(displaced).mapped()));
  }
  if (record.has_replay_file && !games_.contains(order.number)) dropped.push_back({order, record});
  return dropped;
}

bool Highlights::is_among_worst(const GameOrder& order, Side side) const {
  return is_kept_as(order, side == Side::p1 ? Notability::worst_for_p1 : Notability::worst_for_p2);
}

bool Highlights::is_kept_as(const GameOrder& order, int kind) const {
  const auto group = groups_.find(group_of(order, kind));
  return group != groups_.end() &&
         std::ranges::count(group->second, order.number, &Worst::value_type::second) > 0;
}

bool Highlights::is_kept(const GameOrder& order) const {
  for (int kind = 0; kind < Notability::kinds; ++kind) {
    if (is_kept_as(order, kind)) return true;
  }
  return false;
}

}  // namespace icebreaker

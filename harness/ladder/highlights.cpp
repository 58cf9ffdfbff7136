#include "harness/ladder/highlights.hpp"

#include <limits>

namespace icebreaker {
namespace {

constexpr std::int64_t most_losses_shown = 240;

}  // namespace

Highlights::Highlights(int entrants, std::int64_t pairings, std::int64_t characters)
    : grain_(2 * pairings * characters <= most_losses_shown ? Grain::character
             : 2 * pairings <= most_losses_shown            ? Grain::pairing
                                                            : Grain::loser),
      per_group_(std::max<std::int64_t>(
          1, grain_ == Grain::loser ? most_losses_shown / entrants
                                    : usual_games_shown / (2 * pairings * characters))) {}

Highlights::Group Highlights::group_of(const GameOrder& order, Ending::Kind kind) const {
  const bool is_loss = kind == Ending::Kind::p1_lost || kind == Ending::Kind::p2_lost;
  const bool p1_first = is_loss ? kind == Ending::Kind::p1_lost : order.places.p1 < order.places.p2;
  const Side side = p1_first ? Side::p1 : Side::p2;
  return {is_loss ? Ending::Kind::p1_lost : kind, order.places[side],
          grain_ == Grain::loser ? 0 : order.places[other(side)],
          grain_ == Grain::character ? (p1_first ? order.game : order.game.swapped()).label() : ""};
}

Ending::Bars Highlights::bars_for(const GameOrder& order) const {
  Ending::Bars bars;
  for (std::size_t kind = 0; kind < bars.size(); ++kind) {
    const auto group = groups_.find(group_of(order, static_cast<Ending::Kind>(kind)));
    bars[kind] = group != groups_.end() && group->second.size() == per_group_
                     ? group->second.rbegin()->first
                     : std::numeric_limits<std::int64_t>::min();
  }
  return bars;
}

std::optional<Highlights::Game> Highlights::add(const GameOrder& order, const GameRecord& record) {
  const Ending ending(record.result);
  Worst& worst = groups_[group_of(order, ending.kind)];
  if (worst.size() == per_group_ && ending.severity <= worst.rbegin()->first)
    return record.has_replay_file ? std::optional<Game>({order, record}) : std::nullopt;
  worst.emplace(ending.severity, Game{order, record});
  if (worst.size() <= per_group_) return std::nullopt;
  return std::move(worst.extract(std::prev(worst.end())).mapped());
}

std::map<std::int64_t, const Highlights::Game*> Highlights::games() const {
  std::map<std::int64_t, const Game*> all;
  for (const auto& [group, worst] : groups_) {
    for (const auto& [severity, game] : worst) all.emplace(game.order.number, &game);
  }
  return all;
}

}  // namespace icebreaker

#include "harness/ladder/standings.hpp"

#include "harness/stats/rating.hpp"

namespace icebreaker {

int speedrun_frames_of(const RoundResult& round, Side side) {
  const bool knocked_out = round.winner() == side && round.hp[other(side)] == 0;
  return knocked_out ? round.frames : penalty_seconds * frames_per_second;
}

void Score::add(const RoundResult& round, Side side) {
  const std::optional<Side> winner = round.winner();
  ++(!winner ? drawn : winner == side ? won : lost);
  hp_left += round.hp[side];
  hp_margin.add(round.hp[side] - round.hp[other(side)]);
  const int frames = speedrun_frames_of(round, side);
  speedrun_frames.add(frames);
  ++speedrun_seconds[frames / frames_per_second];
}

void Score::add(const Score& more) {
  won += more.won;
  drawn += more.drawn;
  lost += more.lost;
  hp_left += more.hp_left;
  hp_margin.add(more.hp_margin);
  speedrun_frames.add(more.speedrun_frames);
  for (std::size_t second = 0; second < speedrun_seconds.size(); ++second)
    speedrun_seconds[second] += more.speedrun_seconds[second];
}

void Standings::add(const GameOrder& order, const GameRecord& record) {
  for (const Side side : both_sides) {
    const int entrant = order.places[side];
    for (const RoundResult& round : record.result.rounds) {
      scores_[{entrant, order.places[other(side)], order.character}].add(round, side);
    }
    efforts_[entrant].thinking.add(record.result.effort[side].thinking);
    efforts_[entrant].missed_frames += record.result.effort[side].missed_frames;
  }
  if (!record.result.fault) return;
  constexpr std::size_t causes_kept = 5;
  Trouble& trouble = troubles_[order.places[record.result.fault->side]];
  ++(record.forfeited() ? trouble.forfeited : trouble.unscored);
  if (!record.forfeited())
    trouble.unscored_against.emplace(order.places[other(record.result.fault->side)],
                                     order.character);
  const std::string cause = fault_text(order, record);
  if (trouble.causes.size() < causes_kept || trouble.causes.contains(cause))
    ++trouble.causes[cause];
}

Score Standings::score(int entrant, std::optional<int> opponent, std::string_view character) const {
  Score total;
  for (auto entry = scores_.lower_bound({entrant, opponent.value_or(0), ""});
       entry != scores_.end(); ++entry) {
    const auto& [who, against, with] = entry->first;
    if (who != entrant || against != opponent.value_or(against)) break;
    if (character.empty() || with == character) total.add(entry->second);
  }
  return total;
}

std::vector<std::optional<Estimate>> Standings::ratings() const {
  std::vector points(entrants(), std::vector<double>(entrants()));
  for (const auto& [key, score] : scores_)
    points[std::get<0>(key)][std::get<1>(key)] += score.points();
  const std::vector<Estimate> all = elo_ratings(points);
  std::vector<std::optional<Estimate>> ratings(all.begin(), all.end());
  for (int entrant = 0; entrant < entrants(); ++entrant) {
    if (score(entrant).rounds() == 0) ratings[entrant].reset();
  }
  return ratings;
}

}  // namespace icebreaker

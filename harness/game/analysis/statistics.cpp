#include "harness/game/analysis/statistics.hpp"

#include <numeric>
#include <utility>

#include "agents/prediction/reach.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

// Visits the totals of each of these together. The order is the journal's.
template <class Visit, class... Each>
void for_each_total(Visit visit, Each&... each) {
  for (std::size_t i = 0; i < caught_names.size(); ++i) {
    visit(each.taken[i].count...);
    visit(each.taken[i].damage...);
  }
  for (const auto hits : {&FightStatistics::openings, &FightStatistics::combos}) {
    visit((each.*hits).count...);
    visit((each.*hits).damage...);
  }
  for (const auto total :
       {&FightStatistics::combo_hits, &FightStatistics::rounds, &FightStatistics::frames,
        &FightStatistics::cornered_frames, &FightStatistics::energy_held,
        &FightStatistics::energy_spent, &FightStatistics::energy_left})
    visit(each.*total...);
}

constexpr std::array move_fields{&FightStatistics::Move::uses, &FightStatistics::Move::hits,
                                 &FightStatistics::Move::guarded, &FightStatistics::Move::damage};

using RoundTotals = FightStatistics::RoundTotals;
constexpr std::array round_fields{&RoundTotals::rounds, &RoundTotals::damage,
                                  &RoundTotals::openings, &RoundTotals::combos,
                                  &RoundTotals::energy_spent};

RoundTotals totals_without(const FightStatistics& s, const RoundTotals& part) {
  RoundTotals totals{s.rounds, s.damage(), s.openings.count, s.combos.count, s.energy_spent};
  for (const auto field : round_fields) totals.*field -= part.*field;
  return totals;
}

bool is_attack(Action action) { return command_for(action).button != key::none; }

}  // namespace

Caught caught_at(const Fighter& victim, const Character& character) {
  const Action action = victim.action;
  if (action >= Action::stand_guard && action <= Action::air_guard_recov) return Caught::guarding;
  if ((action >= Action::stand_recov && action <= Action::rise) || action == Action::throw_suffer)
    return Caught::stunned;
  if (is_attack(action)) {
    const Motion& motion = character[action];
    const bool is_to_come = motion.frames - victim.timer < motion.attack.start_up;
    return is_to_come || victim.attack ? Caught::attacking : Caught::recovering;
  }
  if (action == Action::landing || action == Action::throw_hit) return Caught::recovering;
  return victim.stance == Stance::air ? Caught::in_the_air : Caught::on_the_ground;
}

void FightStatistics::add(const FightStatistics& more) {
  for (int i = 0; i < action_count; ++i) {
    for (const auto field : move_fields) moves[i].*field += more.moves[i].*field;
  }
  for_each_total([](std::int64_t& total, std::int64_t part) { total += part; }, *this, more);
  longest_combo = std::max(longest_combo, more.longest_combo);
  heaviest_combo = std::max(heaviest_combo, more.heaviest_combo);
  for (const auto field : round_fields) unfinished.*field += more.unfinished.*field;
  uncounted_frames += more.uncounted_frames;
  styles.insert(styles.end(), more.styles.begin(), more.styles.end());
}

RoundTotals FightStatistics::finished() const { return totals_without(*this, unfinished); }

void FightStatistics::mark_unfinished_since(const FightStatistics& earlier) {
  unfinished = totals_without(*this, earlier.finished());
  energy_left = earlier.energy_left;
}

std::int64_t FightStatistics::damage() const {
  return std::transform_reduce(moves.begin(), moves.end(), std::int64_t{0}, std::plus(),
                               [](const Move& move) { return move.damage; });
}

std::vector<Action> FightStatistics::moves_used() const {
  std::vector<Action> used;
  std::ranges::copy_if(all_actions, std::back_inserter(used),
                       [&](Action action) { return moves[index_of(action)] != Move(); });
  std::ranges::stable_sort(used, std::greater(), [&](Action action) {
    return std::pair(moves[index_of(action)].damage, moves[index_of(action)].uses);
  });
  return used;
}

Json packed(const FightStatistics& statistics) {
  std::vector<std::int64_t> numbers{statistics.longest_combo, statistics.heaviest_combo};
  for_each_total([&](std::int64_t total) { numbers.push_back(total); }, statistics);
  for (int i = 0; i < action_count; ++i) {
    if (statistics.moves[i] == FightStatistics::Move()) continue;
    numbers.push_back(i);
    for (const auto field : move_fields) numbers.push_back(statistics.moves[i].*field);
  }
  return numbers;
}

FightStatistics unpacked_statistics(const Json& numbers) {
  // Far above any game's, and far enough below the limit for a run's to be added up.
  constexpr std::int64_t largest = std::int64_t{1} << 44;
  std::size_t at = 0;
  const auto read = [&](std::int64_t& value) {
    const Json& number = numbers.at(at++);
    if (!number.is_number_integer() || number < -largest || number > largest)
      throw InputError("its statistics hold ", in_quotes(json_text(number)));
    value = number;
  };
  FightStatistics statistics;
  read(statistics.longest_combo);
  read(statistics.heaviest_combo);
  for_each_total(read, statistics);
  for (std::int64_t action = 0; at < numbers.size();) {
    read(action);
    if (action < 0 || action >= action_count)
      throw InputError("its statistics name action ", action);
    for (const auto field : move_fields) read(statistics.moves[action].*field);
  }
  return statistics;
}

void Statistician::begin_round(int /*number*/) { watched_ = {}; }

void Statistician::see(const State& present, std::span<const Contact> contacts) {
  for (const Contact& contact : contacts) count(contact);
  for (const Side side : both_sides) {
    const Fighter& fighter = present.fighters[side];
    FightStatistics& own = statistics_[side];
    Watched& watched = watched_[side];
    if (std::exchange(watched.action, fighter.action) != fighter.action) {
      ++own.moves[index_of(fighter.action)].uses;
      own.energy_spent += std::max(0, matchup_.characters[side][fighter.action].cost());
    }
    if (watched.opening.count > 0 && present.fighters[other(side)].control) end_opening(side);
    own.energy_held += watched.energy = fighter.energy;
    const int centre = fighter.body(matchup_.characters[side]).centre_x();
    const bool is_by_a_wall = std::min(centre, stage_width - centre) <= corner_pixels;
    if (is_by_a_wall && room_behind(present, matchup_, side) <= corner_pixels)
      ++own.cornered_frames;
  }
}

void Statistician::count(const Contact& contact) {
  FightStatistics::Move& move = statistics_[contact.attacker].moves[index_of(contact.move)];
  move.damage += contact.damage;
  if (contact.outcome == Contact::Outcome::guarded) ++move.guarded;
  if (contact.outcome != Contact::Outcome::hit) return;
  ++move.hits;
  const Side victim = other(contact.attacker);
  const Caught caught = caught_at(contact.victim, matchup_.characters[victim]);
  for (FightStatistics::Hits* hits : {&statistics_[victim].taken[static_cast<int>(caught)],
                                      &watched_[contact.attacker].opening}) {
    ++hits->count;
    hits->damage += contact.damage;
  }
}

void Statistician::end_opening(Side side) {
  const auto [hits, damage] = std::exchange(watched_[side].opening, {});
  FightStatistics& own = statistics_[side];
  own.openings = {own.openings.count + (hits > 0 ? 1 : 0), own.openings.damage + damage};
  if (hits < 2) return;
  own.combos = {own.combos.count + 1, own.combos.damage + damage};
  own.combo_hits += hits;
  own.longest_combo = std::max(own.longest_combo, hits);
  own.heaviest_combo = std::max(own.heaviest_combo, damage);
}

void Statistician::end_round(const RoundResult& result) {
  for (const Side side : both_sides) {
    end_opening(side);
    ++statistics_[side].rounds;
    statistics_[side].frames += result.frames;
    statistics_[side].energy_left += watched_[side].energy;
  }
  ended_ = statistics_;
}

// By a quirk of the engine any action can connect, so the uses of all were counted.
PerSide<FightStatistics> Statistician::statistics() const {
  PerSide<FightStatistics> all = ended_;
  for (const Side side : both_sides) {
    for (const Action action : all_actions) {
      FightStatistics::Move& move = all[side].moves[index_of(action)];
      if (!is_attack(action) && move.hits + move.guarded == 0) move.uses = 0;
    }
  }
  return all;
}

}  // namespace icebreaker

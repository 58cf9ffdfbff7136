#include "agents/plans/plan_optimiser.hpp"

#include <algorithm>

namespace icebreaker {
namespace {

// The share of the budget, and of the time, that goes to finding plans. The rest races them.
constexpr double breeding_share = 0.6;
constexpr int parent_count = 8;
// For walks, guards and waits.
constexpr std::array<std::uint8_t, 8> hold_frames{1, 2, 4, 6, 9, 13, 18, 26};
// A hit may pay for a move later in the plan.
constexpr int hoped_for_energy = 15;

}  // namespace

PlanOptimiser::PlanOptimiser(const BatchRules& rules, Side side, int rollouts, std::uint64_t seed)
    : matchup_(rules.matchup()),
      scratch_(rules),
      random_(seed),
      side_(side),
      budget_(rollouts / Batch::size) {
  candidates_.reserve(budget_ + 1);
}

Plan PlanOptimiser::search(const Problem& problem) {
  int energy = 0;
  for (const State& state : problem.determinizations.examples())
    energy = std::max(energy, state.fighters[side_].energy);
  for (const bool airborne : {false, true}) {
    options_[airborne ? 1 : 0] =
        affordable_actions(matchup_.characters[side_], airborne, energy + hoped_for_energy);
  }
  candidates_.clear();
  spent_ = 0;
  add(problem.incumbent, problem);
  try_each_first_move(problem);
  breed(problem);
  race(problem);
  return candidates_.front().plan;
}

void PlanOptimiser::try_each_first_move(const Problem& problem) {
  const bool airborne =
      problem.determinizations.examples().front().fighters[side_].stance == Stance::air;
  const ActionList& actions = options_[airborne ? 1 : 0];
  // A small budget may not reach them all, so it starts anywhere.
  const std::size_t start = random_.below(static_cast<int>(actions.size()));
  for (std::size_t i = 0; i < actions.size() && may_add(problem); ++i) {
    add({move_of(actions[(start + i) % actions.size()]), random_move(problem),
         random_move(problem)},
        problem);
  }
}

void PlanOptimiser::breed(const Problem& problem) {
  // Bounded, because with few options every mutation may be a plan already tried.
  for (int attempts = 2 * budget_; attempts > 0 && may_add(problem); --attempts) {
    const int parent = random_.below(std::min(parent_count, static_cast<int>(candidates_.size())));
    add(mutated(candidates_[parent].plan, problem), problem);
  }
}

void PlanOptimiser::race(const Problem& problem) {
  const int all_batches = static_cast<int>(problem.determinizations.batches().size());
  int phases = 0;
  while (1 << phases < all_batches) ++phases;
  if (phases == 0) return;
  // Each phase doubles the determinizations and halves the field, so each costs the same.
  auto field = std::clamp<std::size_t>((budget_ - spent_) / phases, 1, candidates_.size());
  if (field == 1) return;
  // The incumbent survived the last race, so one unlucky batch does not rule it out.
  const auto incumbent = std::ranges::find(candidates_, problem.incumbent, &Candidate::plan);
  std::rotate(candidates_.begin(), incumbent, incumbent + 1);
  for (int phase = 1; phase <= phases && field > 1; ++phase, field /= 2) {
    std::size_t ran = 0;
    for (; ran < field && !problem.deadline.passed(); ++ran) {
      evaluate(candidates_[ran], std::min(1 << phase, all_batches), problem);
    }
    candidates_.resize(ran == 0 ? field : ran);
    sort_best_first();
  }
}

// By insertion, which is stable, allocates nothing, and is the same in every standard library.
void PlanOptimiser::sort_best_first() {
  for (auto next = candidates_.begin(); next != candidates_.end(); ++next) {
    const auto place = std::ranges::upper_bound(candidates_.begin(), next, next->mean(),
                                                std::greater(), &Candidate::mean);
    std::rotate(place, next, next + 1);
  }
}

bool PlanOptimiser::may_add(const Problem& problem) const {
  // However small the budget, the incumbent meets one challenger, or the bot would never act.
  return spent_ + 1 <= std::max(2.0, budget_ * breeding_share) &&
         !problem.deadline.passed(breeding_share);
}

void PlanOptimiser::add(const Plan& plan, const Problem& problem) {
  if (std::ranges::find(candidates_, plan, &Candidate::plan) != candidates_.end()) return;
  Candidate candidate{plan};
  evaluate(candidate, 1, problem);
  candidates_.insert(
      std::ranges::upper_bound(candidates_, candidate.mean(), std::greater(), &Candidate::mean),
      candidate);
}

void PlanOptimiser::evaluate(Candidate& candidate, int batches, const Problem& problem) {
  PerSide<Strategy> strategies{{.habits = problem.habits.p1}, {.habits = problem.habits.p2}};
  strategies[side_].plan = candidate.plan;
  for (; candidate.batches < batches; ++candidate.batches, ++spent_) {
    scratch_ = problem.determinizations.batches()[candidate.batches];
    candidate.total += problem.evaluation.roll_out(scratch_, strategies);
  }
}

Plan PlanOptimiser::mutated(Plan plan, const Problem& problem) {
  enum Mutation : std::uint8_t { replace, insert, remove, retime };
  constexpr std::array mutations{replace, replace, replace, insert, insert, remove, retime};
  auto* const move = plan.begin() + random_.below(static_cast<int>(plan.size()));
  switch (random_.pick(mutations)) {
    case insert: std::shift_right(move, plan.end(), 1); [[fallthrough]];
    case replace: *move = random_move(problem); break;
    case remove:
      std::shift_left(move, plan.end(), 1);
      plan.back() = random_move(problem);
      break;
    case retime: *move = move_of(move->action); break;
  }
  return plan;
}

// As often one of our habits near this range as any move at all.
Move PlanOptimiser::random_move(const Problem& problem) {
  Situation situation =
      situation_of(random_.pick(problem.determinizations.examples()), matchup_, side_);
  constexpr int one_in_other_stance = 4;
  if (random_.below(one_in_other_stance) == 0) situation.airborne = !situation.airborne;
  if (random_.below(2) == 0) return move_of(random_.pick(options_[situation.airborne ? 1 : 0]));
  situation.range = std::max(0, situation.range - random_.below(3));
  return move_of(random_.pick(problem.habits[side_]->decks[situation.index()]));
}

Move PlanOptimiser::move_of(Action action) {
  return {action,
          matchup_.characters[side_][action].control ? random_.pick(hold_frames) : std::uint8_t{1}};
}

}  // namespace icebreaker

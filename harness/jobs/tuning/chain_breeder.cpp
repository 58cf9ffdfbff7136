#include "harness/jobs/tuning/breeders.hpp"
#include "simulator/error.hpp"

namespace icebreaker {

ChainBreeder::ChainBreeder(const AgentSpec& start, const TuningSettings& settings,
                           std::uint64_t seed)
    : Evolution(start, settings, settings.smoothing, seed) {
  if (settings.replaced >= settings.population)
    throw InputError("No chain would be left to breed from. Lower replaced, or raise population.");
  while (std::ssize(members_) < settings.population)
    members_.push_back(born(mutated(Chain(settings.cells), 1), "random"));
}

Cell ChainBreeder::random_cell() {
  using Kind = Cell::Kind;
  constexpr std::array kinds{Kind::action, Kind::hit, Kind::hit, Kind::hit, Kind::condition};
  Cell cell{random_.pick(kinds)};
  if (cell.kind == Kind::hit) {
    cell.action = random_.pick(attack_actions);
  } else if (cell.kind == Kind::action) {
    do cell.action = random_.pick(all_actions);
    while (!can_be_asked_for(cell.action, false) && !can_be_asked_for(cell.action, true));
  } else {
    Condition& condition = cell.condition;
    do condition.fact = &random_.pick(all_facts());
    while (condition.fact->scale == 0);
    const bool yes_or_no = condition.fact->scale == 1;
    (yes_or_no ? condition.negated : condition.below) = random_.below(2) == 0;
    if (!yes_or_no) condition.threshold = random_.between(1, condition.fact->scale);
    cell.otherwise = random_.below(settings_.cells);
  }
  return cell;
}

Chain ChainBreeder::mutated(Chain chain, double chance) {
  for (Cell& cell : chain) {
    if (random_.fraction() < chance) cell = random_cell();
  }
  return chain;
}

void ChainBreeder::breed() {
  if (generation_ % settings_.interval != 0) return;
  sort_best_first(members_);
  const std::span<const Member> survivors =
      std::span(members_).first(settings_.population - settings_.replaced);
  for (int i = 0; i < settings_.replaced; ++i) {
    Member& place = members_[survivors.size() + i];
    record(place, "replaced");
    const Member& mother = survivors[spin_roulette(survivors)];
    const Member& father = survivors[spin_roulette(survivors)];
    place = i % 4 == 0
                ? born(mutated(mother.genome, settings_.mutation), "mutant of " + mother.name)
            : i % 4 == 1 ? born(mutated(mother.genome, 1), "random")
                         : born(cross_at_one_point(mother.genome, father.genome).first,
                                concat("child of ", mother.name, " and ", father.name));
  }
}

AgentSpec ChainBreeder::agent_for(const Chain& chain) const {
  AgentSpec agent = start_;
  agent.set("program", NamedText{"program.json", chain_text(chain)});
  return agent;
}

std::string ChainBreeder::summary(const Chain& chain) const {
  return concat("cell 0: ", cell_text(chain[0]), "; cell 1: ", cell_text(chain[1]), "; ...");
}

Table ChainBreeder::description() const {
  Table table{concat("The winner, ", champion_.name, ": ", champion_.origin), {"cell", "command"}};
  for (const Cell& cell : champion_.genome)
    table.rows.push_back({to_text(table.rows.size()), cell_text(cell)});
  return table;
}

}  // namespace icebreaker

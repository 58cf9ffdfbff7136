#include <set>

#include "agents/evolved/brain.hpp"
#include "harness/jobs/learning/backend.hpp"
#include "harness/jobs/tuning/breeders.hpp"
#include "harness/lineup/catalogue/profiles.hpp"
#include "simulator/error.hpp"

namespace icebreaker {
namespace {

std::string file_of(const Layers& layers) {
  Weights weights = blank_brain();
  weights.layers = layers;
  return weights_bytes(weights);
}

}  // namespace

BrainBreeder::BrainBreeder(const AgentSpec& start, const TuningSettings& settings,
                           std::uint64_t seed)
    : Evolution(start, settings, 1, seed) {
  if (settings.population % settings.pools != 0 ||
      settings.population / settings.pools <= settings.elites)
    throw InputError("The population must divide into pools that are each larger than elites.");
  backend().use_threads(1);
  while (std::ssize(members_) < settings.population)
    members_.push_back(born(backend().initialised(blank_brain().layers, random_.next()), "random"));
}

void BrainBreeder::breed() {
  const int size = settings_.population / settings_.pools;
  for (int pool = 0; pool < settings_.pools; ++pool)
    breed_pool(std::span(members_).subspan(pool * size, size), pool + 1);
}

// Half of the places that are left go to crossovers, in pairs.
void BrainBreeder::breed_pool(std::span<Member> pool, int number) {
  sort_best_first(pool);
  // Elites that were clones of each other would have only more clones for children.
  std::set<std::string> seen;
  std::ranges::stable_partition(
      pool, [&](const Member& member) { return seen.insert(member.name).second; });
  const std::span<const Member> elites = pool.first(settings_.elites);
  for (const Member& elite : elites) record(elite, concat("kept in pool ", number));
  std::span<Member> places = pool.subspan(elites.size());
  for (std::size_t pairs = elites.size() > 1 ? places.size() / 4 : 0; pairs > 0;
       --pairs, places = places.subspan(2)) {
    const int first = random_.below(settings_.elites);
    const Member& mother = elites[first];
    const Member& father =
        elites[(first + random_.between(1, settings_.elites - 1)) % settings_.elites];
    const std::string origin = concat("child of ", mother.name, " and ", father.name);
    const auto children = backend().crossed(mother.genome, father.genome, random_.next());
    places[0] = born(children.first, origin);
    places[1] = born(children.second, origin);
  }
  for (Member& place : places) {
    const Member& parent = random_.pick(elites);
    place =
        born(backend().mutated(parent.genome, settings_.mutation, settings_.spread, random_.next()),
             "mutant of " + parent.name);
  }
}

// As its file is named in a folder of profiles.
std::string BrainBreeder::name_for(const Layers& layers) const {
  return name_by_contents(file_of(layers));
}

AgentSpec BrainBreeder::agent_for(const Layers& layers) const {
  AgentSpec agent = start_;
  agent.set("weights", NamedText{"brain.net", file_of(layers)});
  return agent;
}

Table BrainBreeder::description() const {
  return {"The winner",
          {"brain", "origin", "generations played"},
          {{champion_.name, champion_.origin, to_text(champion_.scores)}}};
}

}  // namespace icebreaker

// Can a policy tell who it is fighting, and notice an opponent that it has never met?
#pragma once

#include "harness/jobs/learning/trainer.hpp"

namespace icebreaker {

struct ResearchSettings {
  explicit ResearchSettings(Parameters& parameters);

  int games;
  int updates;
  int batch;
};

struct ResearchResults {
  std::vector<Table> tables;
  std::vector<Figure> figures;
  Json json;
};

// `setup.start` is the policy, and `setup.opponents` those that it knows. A quarter of the games
// against them are held out, and nothing is fitted to the stranger's.
ResearchResults research(const TrainingSetup& setup, const Entrant& stranger,
                         const ResearchSettings& settings, const Notify& notify);

}  // namespace icebreaker

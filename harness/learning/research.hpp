// Can a policy tell who it is fighting, and notice an opponent that it has never met?
#pragma once

#include "harness/learning/trainer.hpp"

namespace icebreaker {

struct ResearchSettings {
  explicit ResearchSettings(Parameters& parameters);

  int games;
  int updates;
  int batch;
};

struct Discoveries {
  std::vector<Table> tables;
  std::vector<Figure> figures;
  Json json;
};

// `course.start` is the policy, and `course.opponents` those that it knows. A quarter of the games
// against them are held out, and nothing is fitted to the stranger's.
Discoveries research(const Course& course, const Entrant& stranger,
                     const ResearchSettings& settings, const Notify& notify);

}  // namespace icebreaker

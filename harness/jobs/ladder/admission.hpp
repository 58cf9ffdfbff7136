// Who takes part in a run: folders of submissions are opened, and new bots are tried first.
#pragma once

#include "harness/jobs/ladder/jobs.hpp"

namespace icebreaker {

// The bots in those words that name folders of submissions will be confined.
void confine(RatingConfig& config, const std::vector<std::string>& words);

struct Admission {
  std::vector<std::string> agents;
  std::vector<std::string> warnings;  // About the submissions that are left out.
};

enum class Latecomers : std::uint8_t { refused, may_join };

// Each submission, and each jar that is named by its path, plays a few seconds, unless the run's
// journal has it already. Throws InputError if a named one fails.
Admission admit(const std::vector<std::string>& typed, const RatingConfig& config,
                Catalogue& catalogue, const JobControl& control,
                Latecomers latecomers = Latecomers::refused);
// The same, where each word must be one agent.
std::vector<std::string> tried_singly(const std::vector<std::string>& typed,
                                      const RatingConfig& config, Catalogue& catalogue,
                                      const JobControl& control);

// If the run's journal is of a ladder among some of these, puts those first, in its order. Returns
// how many entrants it had before each time that more joined.
std::vector<int> admit_latecomers(std::vector<std::string>& agents, const RatingConfig& config,
                                  bool first_keeps_its_place);

}  // namespace icebreaker

#include "harness/jobs/ladder/conclusion.hpp"

#include <fmt/core.h>

#include <cmath>

namespace icebreaker {

std::string difference_text(const Standings& standings, const std::vector<std::string>& labels,
                            int first, int second) {
  if (standings.score(first).rounds() == 0 || standings.score(second).rounds() == 0)
    return "Too few games were scored to compare the entrants.";
  const std::vector<HeadToHead> results = standings.head_to_heads();
  EloLead lead = elo_lead(standings.entrants(), results, first, second);
  if (lead.value <= -1) {
    std::swap(first, second);
    lead = elo_lead(standings.entrants(), results, first, second);
  }
  if (lead.low >= 1)
    return fmt::format(
        "{} is stronger than {}. It leads by {:.0f} Elo, and by at least {:.0f} with 95% "
        "confidence.",
        labels[first], labels[second], lead.value, std::floor(lead.low));
  return fmt::format(
      "These games do not show whether {} or {} is stronger. {}. More games may tell them apart.",
      labels[first], labels[second],
      lead.value < 1 ? "They are level"
                     : fmt::format("{} leads by {:.0f} Elo, which could be chance", labels[first],
                                   lead.value));
}

}  // namespace icebreaker

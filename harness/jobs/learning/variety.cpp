#include "harness/jobs/learning/variety.hpp"

#include <algorithm>

#include "harness/lineup/catalogue/game_spec.hpp"

namespace icebreaker {

// What is not varied takes no random number, so that older runs resume with the same games.
Matchup draw_matchup(const std::vector<Matchup>& matchups, const Variety& variety, Random& random) {
  const auto happens = [&](double share) { return share > 0 && random.fraction() < share; };
  Matchup matchup = random.pick(matchups);
  if (happens(variety.unlike_share)) {
    std::vector<const Character*> others;
    for (const Matchup& another : matchups) {
      if (another.characters.p2.name != matchup.characters.p1.name)
        others.push_back(&another.characters.p2);
    }
    if (!others.empty()) matchup.characters.p2 = *random.pick(others);
  }
  if (happens(variety.other_rules_share))
    matchup.rules = matchup.rules == RuleSet::v4_50 ? RuleSet::v7_1 : RuleSet::v4_50;
  if (random.fraction() >= variety.rebalanced_share) return matchup;
  const int spread = variety.widest_spread_percent > usual_spread_percent
                         ? random.between(usual_spread_percent, variety.widest_spread_percent)
                         : variety.widest_spread_percent;
  return rebalanced(std::move(matchup), random.next(), spread);
}

}  // namespace icebreaker

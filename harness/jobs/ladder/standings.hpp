// What a run's games add up to, in memory that does not grow with their number.
#pragma once

#include <map>
#include <set>

#include "harness/base/stats/rating.hpp"
#include "harness/jobs/ladder/repeats.hpp"

namespace icebreaker {

// In Speedrunning, a round without a knock-out of the opponent counts as this long, and
// none counts as longer.
inline constexpr int penalty_seconds = 70;
int speedrun_frames_of(const RoundResult& round, Side side);

// Rounds, from one side's point of view.
struct Score {
  std::int64_t won = 0;
  std::int64_t drawn = 0;
  std::int64_t lost = 0;
  std::int64_t hp_left = 0;
  Sample wins;
  Sample half_points;
  Sample hp_margin;
  Sample speedrun_frames;
  std::array<std::int64_t, penalty_seconds + 1> speedrun_seconds{};
  Limits margin_limits;

  // Rounds that are not independent of each other, as those of a game are not. `side` is this
  // player's, in the rounds and in `game`.
  void add(std::span<const RoundResult> cluster, Side side, const GameSpec& game,
           Sample::Origin origin = Sample::Origin::independent);
  void add(const Score& more);

  [[nodiscard]] std::int64_t rounds() const { return won + drawn + lost; }
  // The games, or pairs of games, that are independent of each other.
  [[nodiscard]] std::int64_t units() const { return wins.units(); }
  [[nodiscard]] Estimate win_rate() const { return wins.share(); }
  [[nodiscard]] Estimate mean_margin() const { return hp_margin.mean(margin_limits); }
  [[nodiscard]] Estimate speedrun_time() const;
};

class Standings {
 public:
  // The games that one entrant stopped. Only the first few causes are kept.
  struct Trouble {
    std::int64_t unscored = 0;
    std::int64_t forfeited = 0;
    std::map<std::string, std::int64_t> causes;
    std::set<std::pair<int, std::string>> unscored_against;  // By opponent and label.
  };

  struct StyleTotals {
    std::array<std::int64_t, 3> sums{};
    Sample totals;  // Of each round's three.
    Limits seen;
  };
  using Styles = std::map<std::pair<int, std::string>, StyleTotals>;  // By entrant and character.
  using Statistics = std::map<std::pair<int, std::string>, FightStatistics>;  // The same.

  // A pair of games that repeats an earlier one is left out, unless the rules say that it counts.
  explicit Standings(int entrants, bool repeats_count = false)
      : efforts_(entrants), troubles_(entrants), repeats_count_(repeats_count) {}

  // Takes games in order of number, and scores them when their pair ends.
  void add(const GameOrder& order, const GameRecord& record);
  // In the place of a game that was never played.
  void skip(const GameOrder& order);
  // What the last game completed, for the entrant that is listed first: a score for each game of
  // its pair, or one for both if they are not independent. Often nothing.
  [[nodiscard]] std::span<const Score> last_pair() const { return last_pair_; }
  // Of this game's pairing and character.
  [[nodiscard]] const Repeats& repeats(const GameOrder& order) const;
  [[nodiscard]] std::int64_t repeated_games(int entrant, int opponent) const;
  [[nodiscard]] bool repeats_count() const { return repeats_count_; }

  // `label` is that of the game with this entrant as P1. With no opponent or no label, over all.
  [[nodiscard]] Score score(int entrant, std::optional<int> opponent = {},
                            std::string_view label = {}) const;
  // The sum of its style scores against this opponent.
  [[nodiscard]] std::int64_t style_sum(int entrant, int opponent, const std::string& label) const;
  [[nodiscard]] std::vector<HeadToHead> head_to_heads() const;
  // Nothing for an entrant without a scored round.
  [[nodiscard]] std::vector<std::optional<Estimate>> ratings() const;
  [[nodiscard]] const Effort& effort(int entrant) const { return efforts_[entrant]; }
  [[nodiscard]] const Trouble& trouble(int entrant) const { return troubles_[entrant]; }
  [[nodiscard]] const Styles& styles() const { return styles_; }
  [[nodiscard]] const Statistics& statistics() const { return statistics_; }
  // Those that a release without statistics played.
  [[nodiscard]] std::int64_t uncounted_games() const { return uncounted_games_; }
  [[nodiscard]] int entrants() const { return static_cast<int>(efforts_.size()); }
  [[nodiscard]] bool any_scored() const { return !scores_.empty(); }

 private:
  using Meeting = std::tuple<int, int, std::string>;  // Entrant, opponent and game's label.
  // With the entrant that is listed first as P1.
  struct Cluster {
    std::vector<RoundResult> rounds;
    Sample::Origin origin = Sample::Origin::copy;
  };

  static Meeting meeting_of(const GameOrder& order, Side side);
  void add_styles(const GameOrder& order, const GameRecord& record, Side side);
  void add_to_pair(const GameOrder& order, const GameRecord& record);

  std::map<Meeting, Score> scores_;
  std::map<Meeting, Repeats> repeats_;
  std::vector<Cluster> open_pair_;
  std::vector<Score> last_pair_;
  Styles styles_;
  std::map<Meeting, std::int64_t> style_sums_;
  Statistics statistics_;
  std::int64_t uncounted_games_ = 0;
  std::vector<Effort> efforts_;
  std::vector<Trouble> troubles_;
  bool repeats_count_;
};

}  // namespace icebreaker

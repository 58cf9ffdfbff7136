// What a run's games add up to, in memory that does not grow with their number.
#pragma once

#include <map>
#include <set>

#include "harness/games/game.hpp"
#include "harness/stats/intervals.hpp"

namespace icebreaker {

// In Speedrunning, a round without a knock-out of the opponent counts as this long.
inline constexpr int penalty_seconds = 70;
int speedrun_frames_of(const RoundResult& round, Side side);

// Rounds, from one side's point of view.
struct Score {
  std::int64_t won = 0;
  std::int64_t drawn = 0;
  std::int64_t lost = 0;
  std::int64_t hp_left = 0;
  Sample hp_margin;
  Sample speedrun_frames;
  std::array<std::int64_t, penalty_seconds + 1> speedrun_seconds{};

  void add(const RoundResult& round, Side side);
  void add(const Score& more);

  [[nodiscard]] std::int64_t rounds() const { return won + drawn + lost; }
  [[nodiscard]] double points() const {
    return static_cast<double>(won) + static_cast<double>(drawn) / 2;
  }
  [[nodiscard]] Estimate win_rate() const { return proportion(won, rounds()); }
  [[nodiscard]] Estimate speedrun_time() const {
    return speedrun_frames.mean(1.0 / frames_per_second);
  }
};

class Standings {
 public:
  // The games that one entrant stopped. Only the first few causes are kept.
  struct Trouble {
    std::int64_t unscored = 0;
    std::int64_t forfeited = 0;
    std::map<std::string, std::int64_t> causes;
    std::set<std::pair<int, std::string>> unscored_against;  // By opponent and character.
  };

  explicit Standings(int entrants) : efforts_(entrants), troubles_(entrants) {}

  void add(const GameOrder& order, const GameRecord& record);

  // With no opponent or no character, over all of them.
  [[nodiscard]] Score score(int entrant, std::optional<int> opponent = {},
                            std::string_view character = {}) const;
  // Nothing for an entrant without a scored round.
  [[nodiscard]] std::vector<std::optional<Estimate>> ratings() const;
  [[nodiscard]] const Effort& effort(int entrant) const { return efforts_[entrant]; }
  [[nodiscard]] const Trouble& trouble(int entrant) const { return troubles_[entrant]; }
  [[nodiscard]] int entrants() const { return static_cast<int>(efforts_.size()); }
  [[nodiscard]] bool any_scored() const { return !scores_.empty(); }

 private:
  std::map<std::tuple<int, int, std::string>, Score>
      scores_;  // By entrant, opponent and character.
  std::vector<Effort> efforts_;
  std::vector<Trouble> troubles_;
};

}  // namespace icebreaker

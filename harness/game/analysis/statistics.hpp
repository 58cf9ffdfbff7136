// Where a fighter's damage came from, and what it was doing when it was hit.
#pragma once

#include "agents/formats/json_file.hpp"
#include "harness/game/referee/seat.hpp"
#include "simulator/style.hpp"

namespace icebreaker {

// What a fighter was doing when it was hit.
enum class Caught : std::uint8_t {
  on_the_ground,
  in_the_air,
  guarding,
  attacking,
  recovering,
  stunned
};
inline constexpr std::array<std::string_view, 6> caught_names{
    "on_the_ground", "in_the_air", "guarding", "attacking", "recovering", "stunned"};
Caught caught_at(const Fighter& victim, const Character& character);

// A fighter is cornered with the wall this near behind its centre.
inline constexpr int corner_pixels = 100;

// One side's, over any number of rounds.
struct FightStatistics {
  struct Move {
    [[nodiscard]] std::int64_t whiffs() const {
      return std::max<std::int64_t>(0, uses - hits - guarded);
    }
    bool operator==(const Move&) const = default;

    std::int64_t uses = 0;
    std::int64_t hits = 0;
    std::int64_t guarded = 0;
    std::int64_t damage = 0;
  };
  struct Hits {
    bool operator==(const Hits&) const = default;

    std::int64_t count = 0;
    std::int64_t damage = 0;
  };

  // A line of the official style log.
  struct RoundStyle {
    bool operator==(const RoundStyle&) const = default;

    std::string character;
    int round = 1;
    StyleScores scores{};
  };

  // The totals that are also given as a round's.
  struct RoundTotals {
    bool operator==(const RoundTotals&) const = default;

    std::int64_t rounds = 0;
    std::int64_t damage = 0;
    std::int64_t openings = 0;
    std::int64_t combos = 0;
    std::int64_t energy_spent = 0;
  };

  void add(const FightStatistics& more);
  [[nodiscard]] RoundTotals finished() const;
  // Says that all that was counted since `earlier` is from a round that did not end.
  void mark_unfinished_since(const FightStatistics& earlier);
  [[nodiscard]] std::int64_t damage() const;
  // The attacks that were used, and any other action that made contact. Most damage first.
  [[nodiscard]] std::vector<Action> moves_used() const;
  bool operator==(const FightStatistics&) const = default;

  std::array<Move, action_count> moves{};
  std::array<Hits, caught_names.size()> taken{};  // By Caught.
  // An opening is a run of hits between which the victim never has control. A combo is one of two
  // hits or more.
  Hits openings;
  Hits combos;
  std::int64_t combo_hits = 0;
  std::int64_t longest_combo = 0;
  std::int64_t heaviest_combo = 0;
  std::int64_t rounds = 0;
  std::int64_t frames = 0;
  std::int64_t cornered_frames = 0;
  std::int64_t energy_held = 0;  // Summed over the frames.
  std::int64_t energy_spent = 0;
  std::int64_t energy_left = 0;  // At the ends of the rounds.
  // Only a replay has these, so they are not packed.
  RoundTotals unfinished;             // The part of the totals that is from rounds without an end.
  std::int64_t uncounted_frames = 0;  // After the simulator stopped matching.
  std::vector<RoundStyle> styles;     // Of the rounds that ended, if the character has any.
};

// For the journal: a flat list of numbers. Throws InputError if it is damaged.
Json packed(const FightStatistics& statistics);
FightStatistics unpacked_statistics(const Json& numbers);

class Statistician : public Onlooker {
 public:
  // The matchup must outlive this.
  explicit Statistician(const Matchup& matchup) : matchup_(matchup) {}

  void begin_round(int number) override;
  void see(const State& present, std::span<const Contact> contacts) override;
  void end_round(const RoundResult& result) override;

  // Of the rounds that have ended.
  [[nodiscard]] PerSide<FightStatistics> statistics() const;

 private:
  struct Watched {
    Action action = Action::neutral;
    int energy = 0;
    FightStatistics::Hits opening;  // Its own, if one is going on.
  };

  void count(const Contact& contact);
  void end_opening(Side side);

  const Matchup& matchup_;
  PerSide<Watched> watched_;
  PerSide<FightStatistics> statistics_;
  PerSide<FightStatistics> ended_;  // As they stood after the last round.
};

}  // namespace icebreaker

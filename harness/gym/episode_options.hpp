// What any reset may change. An episode keeps those with which it began.
#pragma once

#include "harness/catalogue/game_spec.hpp"
#include "harness/catalogue/profiles.hpp"
#include "harness/gym/episode.hpp"

namespace icebreaker {

// One of the opponents. With no name, its actions come from outside.
struct PoolMember {
  int id = 0;  // The caller's own.
  double weight = 1;
  std::string name;
  std::string jar;                             // Its file.
  std::shared_ptr<const ProfileSet> profiles;  // If they have been read.
  AgentSpec agent;                             // The one of those for its character.
  Opponent opponent;
  PerSide<std::shared_ptr<const Arena>> arenas;  // By the learner's side.
  std::optional<bool> varies;                    // With its seed, if that has been tried.
};

// Every call may throw InputError.
class EpisodeOptions {
 public:
  enum class OpeningRule : std::uint8_t { when_needed, always, never };
  static constexpr std::array<std::string_view, 3> opening_rule_names{"auto", "always", "never"};

  EpisodeOptions(const Catalogue& catalogue, const Venue& venue);
  // From json().
  EpisodeOptions(const Json& saved, Catalogue& catalogue, const Venue& venue);

  // `changes` has any of side, character, opponent_character, rebalance, hp, time_mode,
  // round_frames, rules, delay, openings, and opponent: a list of objects with id, weight and name.
  [[nodiscard]] EpisodeOptions with(const Json& changes, Catalogue& catalogue,
                                    const Venue& venue) const;
  // For CBOR. It holds the opponents' weights, and only the characters' names.
  [[nodiscard]] Json json() const;

  const PoolMember& draw_opponent(Random& random) const;
  // One is needed if nothing else would make one seed's episode differ from another's.
  [[nodiscard]] bool has_opening(const PoolMember& opponent) const;

  std::vector<PoolMember> pool;
  std::optional<Side> side = Side::p1;  // Empty for either, by chance.
  GameSpec game;  // The learner has P1's part. P2's character is empty for the same.
  bool rebalance = false;
  int delay = hidden_frames + 1;
  OpeningRule openings = OpeningRule::when_needed;

 private:
  void set(const Json& changes, const Catalogue& catalogue);
  [[nodiscard]] Matchup matchup(Catalogue& catalogue) const;
};

}  // namespace icebreaker

// What any reset may change. An episode keeps those with which it began.
#pragma once

#include <mutex>

#include "harness/game/referee/opening.hpp"
#include "harness/jobs/gym/episode.hpp"
#include "harness/lineup/catalogue/game_spec.hpp"
#include "harness/lineup/entrants/entrant.hpp"

namespace icebreaker {

// One of the opponents. With no name, it is one of the caller's objects.
struct PoolMember {
  int id = 0;  // The caller's own.
  double weight = 1;
  std::string name;
  std::optional<View> view;  // A policy's own, in place of the environment's.
  bool is_pyftg = false;     // The caller then answers the server's messages, and gives no actions.
  Entrant entrant;
  bool is_restored = false;  // It has only the profile that was pickled.
  AgentSpec agent;           // The profile for its character, if it is native.
  std::optional<PolicyPlay> network;
  PerSide<std::shared_ptr<const SharedGame>> shared;  // By the learner's side.
  std::optional<bool> varies;                         // With its seed, if that has been tried.

  [[nodiscard]] bool has_a_process() const {
    return entrant.as<JarBot>() != nullptr || entrant.as<PythonBot>() != nullptr;
  }
  [[nodiscard]] std::shared_ptr<Seat> seat(const SharedGame& game, Side side,
                                           const Venue& venue) const;
};

// Every call may throw InputError.
class EpisodeOptions {
 public:
  EpisodeOptions(const Catalogue& catalogue, const Venue& venue);
  // From json().
  EpisodeOptions(const Json& saved, Catalogue& catalogue, const Venue& venue);

  // `changes` has any of side, character, opponent_character, rebalance, hp, time_mode,
  // round_frames, rules, latency, delay, openings, and opponent: a list of objects with id, weight
  // and name, and perhaps pyftg, or observation and stepping.
  [[nodiscard]] EpisodeOptions with(const Json& changes, Catalogue& catalogue,
                                    const Venue& venue) const;
  // For CBOR. It holds the opponents' weights, and only the characters' names.
  [[nodiscard]] Json json() const;

  // Reads the art and the sounds that this view or an opponent's needs.
  void load_media(const View& view, const Venue& venue);
  // Whatever is at hand, which is read on first use. Any thread may call it.
  [[nodiscard]] const Art& art_to_render(const Venue& venue) const;

  const PoolMember& draw_opponent(Random& random) const;
  // One is needed if nothing else would make one seed's episode differ from another's.
  [[nodiscard]] bool has_opening(const PoolMember& opponent) const;

  std::vector<PoolMember> pool;
  std::optional<Side> side = Side::p1;  // Empty for either, by chance.
  GameSpec game;  // The learner has P1's part. P2's character is empty for the same.
  bool rebalance = false;
  int delay = hidden_frames + 1;
  Openings openings = Openings::when_needed;
  Art art;  // The learner has P1's.
  std::shared_ptr<const SoundDesign> sounds;

 private:
  struct RenderedArt {
    std::mutex mutex;
    std::optional<Art> art;
  };

  // The venue, with the folders of any characters that were given by path.
  [[nodiscard]] Venue with_character_folders(Venue venue) const;
  void set(const Json& changes, const Catalogue& catalogue);
  [[nodiscard]] Matchup matchup(Catalogue& catalogue) const;

  std::shared_ptr<RenderedArt> rendered_;
};

}  // namespace icebreaker

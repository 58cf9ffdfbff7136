// Several environments that are stepped together. The number of threads changes no result.
#pragma once

#include "harness/game/pyseats/python_host.hpp"
#include "harness/game/referee/stepper.hpp"
#include "harness/jobs/gym/episode_options.hpp"
#include "harness/jobs/gym/mask_use.hpp"

namespace icebreaker {

// Every call may throw InputError or SeatFault.
class Environments {
 public:
  // NOLINTNEXTLINE(performance-enum-size): it is a column.
  enum class Termination : std::int32_t { none, time, knockout };
  // Python reads these as columns.
  struct Facts {
    std::int32_t reward;
    Termination ending;
    std::int32_t hp;
    std::int32_t opponent_hp;
    std::int32_t frame;
    std::int32_t side;
    std::int32_t opponent_id;
    std::int32_t acts;  // Its next action counts.
    // For the player and then its opponent: the character's place in the description's "styles",
    // and its scores.
    std::array<std::int32_t, 2> style_kinds;
    std::array<StyleScores, 2> style_scores;
  };
  // The opponents that have no name. Any of the threads may call these.
  struct Opponents {
    struct Player {
      int environment;
      int id;
    };
    // The first call of a round has a seed.
    std::function<int(Player, std::optional<std::int32_t> seed,
                      std::span<const std::byte> observation, const ActionMask& mask)>
        choose;
    // For a pyftg bot, as a LiveSeat's host.
    std::function<std::string(Player, bool is_first, std::string_view request)> answer;
  };
  // The caller's arrays, with a row for each player of each environment.
  struct Rows {
    void* observations = nullptr;  // Floats, or bytes for the display.
    std::uint8_t* masks = nullptr;
    Facts* facts = nullptr;
    Opponents opponents;
    // If set, any of the threads may ask it during a step. Once it says so, the environments that
    // have not begun the step stay as they are.
    std::function<bool()> should_stop;
  };

  // `settings` has count, observation, stepping, ice and characters, and perhaps players (1 or 2),
  // python, art, sounds, threads and record. `options` are as for configure().
  Environments(const Json& settings, const Json& options);
  // From snapshot(). Each round is played again up to where it was, which `check` may end by
  // throwing.
  [[nodiscard]] static std::unique_ptr<Environments> restored(Json snapshot,
                                                              const Opponents& opponents,
                                                              const std::function<void()>& check);
  [[nodiscard]] Json snapshot() const;

  // For the episodes that begin from now on: see EpisodeOptions. If it throws, nothing has changed.
  void configure(const Json& changes);
  [[nodiscard]] Json description() const;
  [[nodiscard]] int row_count() const { return static_cast<int>(slots_.size()) * players_; }
  [[nodiscard]] std::size_t observation_bytes() const { return view_.observation_bytes(); }

  // `start` is a state to begin from, for this episode alone.
  void reset(int index, std::uint64_t seed, const std::optional<State>& start, const Rows& rows);
  // Takes an action for each row. An environment whose round is over begins its next instead.
  void step(const std::int64_t* actions, const Rows& rows);
  // Begins the next round wherever one is over, as the next step would.
  void begin_next(const Rows& rows);
  // Writes every row again, with no reward.
  void observe(const Rows& rows);

  // From the next frame on, and in later episodes, for each opponent that has such a dial.
  void set_opponent_strength(int index, int strength);

  // Those that were never reset, or whose opponent has failed.
  [[nodiscard]] std::vector<int> unready() const;
  [[nodiscard]] const Episode& episode(int index) const;
  // What that episode can be drawn with, whatever its observation.
  [[nodiscard]] Art art_of(int index) const;

 private:
  // While a single player's round is in the lanes, most steps need no more than this.
  struct Shortcut {
    LaneRound* round = nullptr;
    LanePlayer* player = nullptr;
    const MoveTables* tables = nullptr;
    Facts facts{};  // As they were last written.
  };
  struct Slot {
    void drop_episode() {
      shortcut.round = nullptr;
      episode.reset();
    }

    Shortcut shortcut;
    const Opponents* opponents = nullptr;  // Only during a call.
    // Each jar's JVM lasts from one episode to the next. The latest is first.
    std::vector<std::pair<fs::path, std::shared_ptr<Seat>>> jars;
    std::unique_ptr<Episode> episode;
    bool is_new = true;  // It has not been stepped.
    bool has_pyftg_opponent = false;
    int opponent_id = 0;
    std::optional<int> opponent_strength;  // If the caller has set it.
    Random random{0};
    std::array<std::int32_t, 2> style_kinds{};  // By player.
    std::array<MaskUse, 2> mask_use;            // By player.
    // What the episode began with.
    std::uint64_t seed = 0;
    std::shared_ptr<const EpisodeOptions> options;
  };

  // While it lasts, a slot's seat can reach the caller's opponents.
  class Lending {
   public:
    Lending(Slot& slot, const Opponents& opponents) : slot_(slot) { slot.opponents = &opponents; }
    Lending(const Lending&) = delete;
    Lending& operator=(const Lending&) = delete;
    ~Lending() { slot_.opponents = nullptr; }

   private:
    Slot& slot_;
  };
  struct Unconfigured {};

  Environments(Unconfigured, const Json& settings);
  void restore(Slot& slot, const Json& saved, std::shared_ptr<const EpisodeOptions> options,
               const Opponents& opponents, const std::function<void()>& check);
  void begin_episode(Slot& slot, std::shared_ptr<const EpisodeOptions> options,
                     std::span<const PerSide<Key>> forced_keys = {},
                     const std::shared_ptr<const State>& start = {}) const;
  std::shared_ptr<Seat> pyftg_seat(Slot& slot, int id) const;
  [[nodiscard]] int index_of(const Slot& slot) const {
    return static_cast<int>(&slot - slots_.data());
  }
  std::shared_ptr<Seat> opponent_seat(Slot& slot, const PoolMember& member, const SharedGame& game,
                                      Side side) const;
  // Plays each to its next decision, and writes its rows. `start` readies one.
  template <class Start>
  void play(int first, int end, Stepper::Worker& worker, const Rows& rows, Start start);
  bool play_on(Slot& slot, StepQueue& queue, const Rows& rows) const;
  void write(int index, int reward, const Rows& rows);
  void write_by_shortcut(int index, const Rows& rows);
  bool finish_step(int index, StepQueue& queue, const Rows& rows);
  [[nodiscard]] Json mask_verdicts() const;

  Json settings_;
  Venue venue_;
  Catalogue catalogue_;
  std::shared_ptr<const EpisodeOptions> options_;
  View view_;
  std::size_t observation_size_;  // If it is of frame data.
  bool record_;
  int players_;
  std::vector<Slot> slots_;
  Stepper stepper_;
};

}  // namespace icebreaker

// Where a player sits: in our own process, in a process of its own, or in a JVM.
#pragma once

#include <stdexcept>
#include <vector>

#include "agents/agent.hpp"
#include "harness/lineup/catalogue/limits.hpp"
#include "simulator/contact.hpp"
#include "simulator/sound/clip.hpp"

namespace icebreaker {

// A player could not go on.
struct Fault {
  Side side = Side::p1;
  Rule rule = Rule::runs;
  std::string cause;
  bool excused = false;  // The failure is ours or the machine's, so the game is not scored.
};

// Something that a player did which casts doubt on a game that was scored all the same.
struct Warning {
  Side side = Side::p1;
  std::string deed;    // One of a few phrases, such as "never pressed a key".
  std::string detail;  // Perhaps a line that it printed.
  std::string log;     // The name of its log, if it has one.
};

inline constexpr const char* idle_deed = "never pressed a key";
inline constexpr const char* undelayed_deed = "was shown the undelayed frame";

class SeatFault : public std::runtime_error {
 public:
  explicit SeatFault(Fault what) : std::runtime_error(what.cause), fault(std::move(what)) {}
  Fault fault;
};

struct Announcement {
  const FrameData& shown;
  const State* present = nullptr;  // Null in the break. It is for the seat, never for its player.
  // What the game's generator gives with this frame. Without one, each seat has the design's sound.
  const SoundBlock* generated = nullptr;
  // When P1 had answered it, if its seat read the clock. That costs as much as a frame of a cheap
  // game, so P2's time begins there.
  mutable std::optional<Deadline::Clock::time_point> answered_at;

  [[nodiscard]] bool in_control(Side side) const {
    return present != nullptr && present->fighters[side].control;
  }
};

struct Answer {
  Key key = key::none;
  // The processor time that it took. Empty if the player was not asked, or is still thinking.
  std::optional<std::chrono::nanoseconds> thought;
  bool missed = false;      // It was too busy to be shown this frame.
  bool is_decision = true;  // If not, it only goes on entering an earlier one.
};

// Every call may throw SeatFault.
class Seat {
 public:
  Seat() = default;
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;
  virtual ~Seat() = default;

  // `matchup` has the sprites, which `game` hides from the player.
  virtual void begin_game(const GameData& /*game*/, const Matchup& /*matchup*/, Side /*side*/,
                          std::uint64_t /*seed*/) {}
  virtual void begin_round() {}
  // After the break of a round that begins in mid-fight. That state is announced next.
  virtual void begin_at(const State& /*state*/) {}
  // Both seats are told before either is asked, so that players in real time think at once.
  virtual void announce(const Announcement& announcement) = 0;
  virtual Answer answer() = 0;
  // In place of those two, for a frame that its player was too busy to be shown.
  virtual void miss(const Announcement& /*announcement*/) {}
  // Why it gave its last answer, if it says.
  [[nodiscard]] virtual std::string explain() const { return {}; }
  // What it took the fight to be for that answer, if it plays by sound and says.
  [[nodiscard]] virtual const State* belief() const { return nullptr; }
  // As Agent's.
  [[nodiscard]] virtual std::optional<int> strength() const { return {}; }
  virtual void set_strength(int /*strength*/) {}
  virtual void end_round(const RoundResult& /*result*/) {}
  virtual void end_game() {}
  // About the game that has just ended.
  [[nodiscard]] virtual std::vector<Warning> warnings() const { return {}; }
};

// Sees each true frame before the seats are told of it, and plays no part.
class Onlooker {
 public:
  Onlooker() = default;
  Onlooker(const Onlooker&) = delete;
  Onlooker& operator=(const Onlooker&) = delete;
  virtual ~Onlooker() = default;

  virtual void begin_round(int number) = 0;
  virtual void see(const State& present, std::span<const Contact> contacts) = 0;
  virtual void end_round(const RoundResult& result) = 0;
};

// Somebody's own maker of a game's sound. It sees each frame before the other onlooker does.
class SoundGenerator : public Onlooker {
 public:
  // What the players get with the last frame. Null if they get the design's sound after all.
  [[nodiscard]] virtual const SoundBlock* heard() const = 0;
};

}  // namespace icebreaker

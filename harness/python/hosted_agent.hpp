// One of our agents, in a game whose states its caller steps. One thread calls it at a time.
//
// An agent cannot be copied, so a snapshot holds the states that it was shown, and a new one is
// shown them again. Those go back three rounds at most: as in a jar, each game has a new agent,
// which is given only the memory() of the last.
#pragma once

#include "harness/game/analysis/advice.hpp"
#include "harness/game/referee/delay_line.hpp"
#include "harness/game/referee/native_seat.hpp"
#include "harness/python/state_log.hpp"
#include "simulator/random.hpp"

namespace icebreaker::python {

class HostedAgent {
 public:
  struct Setup {
    AgentSpec spec;
    Side side = Side::p1;
    std::uint64_t seed = 0;
    bool speedrunning = false;
  };
  struct Choice {
    int frame = 0;
    MoveEstimates estimates;
  };

  HostedAgent(Setup setup, const Matchup& matchup);

  // In the format icebreaker-agent.
  [[nodiscard]] Json snapshot() const;
  // `check` is called before each frame, and may throw to stop.
  static std::unique_ptr<HostedAgent> restored(Json snapshot, const Matchup& matchup,
                                               const std::function<void()>& check);
  // Whether it gave other keys than its original when it was restored, as another build may.
  [[nodiscard]] bool has_strayed() const { return has_strayed_; }
  [[nodiscard]] const Matchup& matchup() const { return matchup_; }

  std::optional<Action> move(const State& state);
  // Behind the last move(), if that was in this state, and otherwise behind the next.
  std::optional<MoveEstimates> estimates(const State& state);

  // As Agent's. Setting it throws InputError if there is no dial.
  [[nodiscard]] std::optional<int> strength() const;
  void set_strength(int strength);

  Key key(const State& state);
  // The latest in this round under key() that had any estimates.
  [[nodiscard]] const std::optional<Choice>& last_choice() const { return last_choice_; }

 private:
  struct Question {
    bool operator==(const Question&) const = default;

    State state;
    std::uint64_t seed = 0;
  };

  const std::optional<AdvisedMove>& answer(const Question& question);
  void begin_game();
  void begin_round();

  Setup setup_;
  Matchup matchup_;
  GameData game_;

  Random dice_;
  std::optional<Question> last_move_;
  std::optional<Question> answered_;
  std::optional<AdvisedMove> answer_;

  std::uint64_t games_finished_ = 0;
  std::string memory_;  // From those.
  std::unique_ptr<NativeSeat> seat_;
  DelayLine delay_;
  int round_ = 0;
  StateLog shown_;
  int states_shown_ = 0;
  AgentSpec games_spec_;                 // As this game began.
  std::map<int, int> strength_changes_;  // In it, by the number of states shown before.
  std::uint64_t keys_digest_ = 0;
  std::optional<Choice> last_choice_;
  bool has_strayed_ = false;
};

}  // namespace icebreaker::python

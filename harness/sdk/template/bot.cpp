#include <icebreaker/bot.hpp>

using namespace icebreaker;

// Tries each move in the simulator, and plays the one that comes out best.
class Bot : public MoveAgent {
 public:
  explicit Bot(Parameters& parameters)
      : closeness_(parameters.weight("closeness", 3, {0, 20}, "HP that 100 pixels are worth")) {}

 private:
  static constexpr int frames_ahead = 20;

  // The server shows a frame that is 15 old. `now` is the present, as predicted from it.
  Action choose(const State& now, const ActionList& options,
                const Deadline& /*deadline*/) override {
    return *std::ranges::max_element(options, {}, [&](Action move) { return worth(now, move); });
  }

  // A Strategy says what a side does in a rollout, and its Pilot how far it has got: see
  // simulator/rollout.hpp in Icebreaker's headers.
  [[nodiscard]] double worth(State state, Action move) const {
    const std::array plan{brief_move(move, character())};
    PerSide<Strategy> strategies{};
    strategies[side()].plan = plan;
    strategies[other(side())].forced_key = key::none;  // Try a better guess at the opponent.
    PerSide<Pilot> pilots{};
    play(state, pilots, matchup(), strategies, frames_ahead);

    const int lead = state.fighters[side()].hp - state.fighters[other(side())].hp;
    return lead - closeness_ * distance_x(state, matchup()) / 100;
  }

  double closeness_;
};

ICEBREAKER_BOT(Bot, "MyBot", "Plays the move that does best against a standing opponent.")

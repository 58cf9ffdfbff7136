// A bot that uses every name that docs/bots.md promises.
#include <icebreaker/bot.hpp>

using namespace icebreaker;

class Plain : public Agent {
 public:
  void initialize(const GameData& game, Side side) override {
    name_ = game.matchup.characters[side].name + game.agent_names[other(side)];
  }
  void get_information(const FrameData& frame, bool in_control) override {
    ready_ = !frame.empty && in_control && frame.round > 0 && frame.state.frame > 0;
  }
  void processing(const Deadline& deadline) override { ready_ = ready_ && !deadline.passed(); }
  Key input() override { return ready_ ? key::a : key::none; }
  void round_end(const RoundResult& result) override { won_ = result.winner() == Side::p1; }
  void close() override { ready_ = won_; }
  [[nodiscard]] std::string explain() const override { return name_; }
  [[nodiscard]] std::string memory() const override { return name_; }
  void recall(std::string_view memory) override { name_ = memory; }

 private:
  std::string name_;
  bool ready_ = false;
  bool won_ = false;
};

class EveryFrame : public PredictingAgent {
  Key decide(const Deadline& /*deadline*/) override {
    const State now = timeline().predict();
    return next_key(Action::stand_b, now.fighters[side()], character(), timeline().next_frame())
        .key;
  }
};

class Bot : public MoveAgent {
 public:
  Bot(Parameters& parameters, std::uint64_t seed)
      : frames_(parameters.count("frames", 20, {1, 60}, "")),
        closeness_(parameters.weight("closeness", 3, {0, 20}, "")),
        batched_(parameters.choice("rollouts", {"batch", "single"}, "") == 0),
        has_notes_(parameters.file("notes", "none", "", true) != nullptr),
        random_(seed) {
    if (has_notes_) throw InputError("This bot reads no notes, ", 1, " or more.");
    static_cast<void>(Plain());
    static_cast<void>(EveryFrame());
  }

  void initialize(const GameData& game, Side side) override {
    MoveAgent::initialize(game, side);
    rules_ = std::make_unique<CurrentRules>(timeline());
  }

 private:
  Action choose(const State& now, const ActionList& options, const Deadline& deadline) override {
    Action best = random_.pick(options);
    double most = -1e9;
    for (const Action move : options) {
      const double value =
          worth(now, move) + (Reach(now, matchup(), side()).frames_to_hit(move) ? 1 : 0);
      if (value > most && !deadline.passed(0.9)) best = move, most = value;
    }
    return best;
  }

  double worth(State state, Action move) {
    const Matchup& rules = matchup();
    const Character& own = rules.characters[side()];
    const std::array plan{brief_move(move, own)};
    PerSide<Strategy> strategies{};
    strategies[side()].plan = plan;
    strategies[other(side())].forced_key = key::none;
    if (batched_) {
      Batch batch(rules_->get());
      batch.fill(state, random_.next());
      batch.play(strategies, frames_);
      state = batch.state(random_.below(Batch::size));
    } else {
      PerSide<Pilot> pilots{};
      play(state, pilots, rules, strategies, frames_);
    }
    step(state, rules, {key::none, key::none});
    const int lead = state.fighters[side()].hp - state.fighters[other(side())].hp;
    return lead - closeness_ * distance_x(state, rules) / 100;
  }

  int frames_;
  double closeness_;
  bool batched_;
  bool has_notes_;
  Random random_;
  std::unique_ptr<CurrentRules> rules_;
};

ICEBREAKER_BOT(Bot, "Released", "Uses every promised name.")

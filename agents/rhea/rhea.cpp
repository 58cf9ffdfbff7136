// After RHEA_PI, second in 2019: rolling-horizon evolution against a learned opponent model.
#include <deque>

#include "agents/agent_table.hpp"
#include "agents/prediction/current_rules.hpp"
#include "agents/prediction/habit_model.hpp"
#include "agents/prediction/move_agent.hpp"
#include "agents/prediction/position.hpp"
#include "agents/rhea/population.hpp"
#include "agents/rhea/softmax_model.hpp"
#include "agents/search/uct.hpp"

namespace icebreaker {
namespace {

// A move of the opponent's is judged by the HP swing over this many frames, in these units.
constexpr int reward_frames = 40;
constexpr double hp_per_reward = 20;

class Rhea : public MoveAgent {
 public:
  Rhea(Parameters& p, std::uint64_t seed)
      : population_({p.count("population", 4, {2, 64}, "plans kept"),
                     p.count("depth", 3, {1, max_rhea_depth}, "moves in a plan"),
                     p.count("generations", 20, {0, 10'000},
                             "generations for each decision, unless the deadline comes first"),
                     p.weight("diversity", 0.5, {0, 1},
                              "the share of fitness that is for being different")},
                    derive_seed(seed, 0)),
        frames_(p.count("frames", 60, {10, 240}, "frames that a plan is followed for")),
        models_(p.choice("model", {"learned", "none"},
                         "with none, the opponent is taken as random") == 0),
        model_(
            p.weight("learning_rate", 0.01, {0, 0.2}, "the learning rate of the opponent model")),
        random_(seed) {}

  void initialize(const GameData& game, Side side) override {
    MoveAgent::initialize(game, side);
    rules_ = std::make_unique<CurrentRules>(timeline());
    batch_ = std::make_unique<Batch>(rules_->get());
  }

  void get_information(const FrameData& frame, bool in_control) override {
    MoveAgent::get_information(frame, in_control);
    if (models_) learn(timeline().known());
  }

 private:
  struct Seen {
    State before;
    Action action;
  };

  [[nodiscard]] ActionList their_options(const State& state, bool airborne) const {
    return affordable_actions(matchup().characters[other(side())], airborne,
                              state.fighters[other(side())].energy);
  }

  void learn(const State& known) {
    const Side foe = other(side());
    if (known.frame < last_known_.frame) awaiting_reward_.clear();
    const std::optional<Action> action = choice_between(last_known_, known, foe);
    if (action && action != last_known_.fighters[foe].action)
      awaiting_reward_.push_back({last_known_, *action});
    last_known_ = known;
    for (; !awaiting_reward_.empty() &&
           known.frame >= awaiting_reward_.front().before.frame + reward_frames;
         awaiting_reward_.pop_front()) {
      const Seen& seen = awaiting_reward_.front();
      const int swing = hp_swing(seen.before, known, foe);
      if (swing == 0) continue;
      model_.learn(SoftmaxModel::inputs_of(seen.before, matchup(), foe),
                   their_options(seen.before, seen.before.fighters[foe].stance == Stance::air),
                   seen.action, swing / hp_per_reward);
    }
  }

  void expect(const State& now) {
    const SoftmaxModel::Inputs inputs = SoftmaxModel::inputs_of(now, matchup(), other(side()));
    for (const bool airborne : {false, true}) {
      const int first = Situation{.airborne = airborne}.index();
      deal_deck(model_.chances(inputs, their_options(now, airborne)), expected_.decks[first],
                random_);
      std::fill_n(&expected_.decks[first + 1], Situation::count / 2 - 1, expected_.decks[first]);
    }
  }

  Action choose(const State& now, const ActionList& options, const Deadline& deadline) override {
    const Position position(now, matchup(), side(), options);
    if (position.self.stance == Stance::down && position.foe.stance != Stance::air)
      return position.guard();
    rules_->get();
    expect(now);
    const std::uint64_t dice = random_.next();
    const ActionList later = affordable_actions(character(), false, position.self.energy);
    return population_.advance(
        {options, later, [&](const Genes& genes) { return evaluate(genes, now, dice); }, deadline});
  }

  // The lead in HP and in combo hits, averaged over a batch of the opponent's likely moves.
  double evaluate(const Genes& genes, const State& now, std::uint64_t dice) {
    std::array<Move, max_rhea_depth> plan{};
    std::ranges::transform(genes, plan.begin(),
                           [&](Action action) { return brief_move(action, character()); });
    PerSide<Strategy> strategies{};
    strategies[side()].plan = std::span(plan).first(genes.size());
    strategies[other(side())].habits = &expected_;
    batch_->fill(now, dice);
    batch_->play(strategies, frames_);
    const auto total = [&](Side whose) {
      std::int64_t sum = 0;
      for (const Batch::Values& values : {batch_->hp(whose), batch_->combo(whose)}) {
        for (const int value : values) sum += value;
      }
      return static_cast<double>(sum) / Batch::size;
    };
    return total(side()) - total(other(side()));
  }

  Population population_;
  int frames_;
  bool models_;
  SoftmaxModel model_;
  Random random_;
  Habits expected_;
  State last_known_;
  std::deque<Seen> awaiting_reward_;
  std::unique_ptr<CurrentRules> rules_;
  std::unique_ptr<Batch> batch_;
};

}  // namespace

std::unique_ptr<Agent> make_rhea(Parameters& parameters, std::uint64_t seed) {
  return std::make_unique<Rhea>(parameters, seed);
}

}  // namespace icebreaker

#include "agents/icebreaker/icebreaker.hpp"

#include <algorithm>

#include "agents/icebreaker/plan_search.hpp"
#include "agents/prediction/habit_memory.hpp"
#include "agents/prediction/predicting_agent.hpp"

namespace icebreaker {
namespace {

enum class Style : std::uint8_t { by_opponent, standard, speedrunning };

constexpr Values standard_values{.defence = 1,
                                 .patience = 0.85,
                                 .energy = 0.3,
                                 .their_energy = 0.15,
                                 .closeness = 1.5,
                                 .tempo = 0.15,
                                 .cornering = 0.5,
                                 .victory = 100};
constexpr Values speedrunning_values{.defence = 0.3,
                                     .patience = 0.8,
                                     .energy = 0.3,
                                     .their_energy = 0,
                                     .closeness = 5,
                                     .tempo = 0.15,
                                     .cornering = 1,
                                     .victory = 100};

struct Settings {
  explicit Settings(Parameters& p)
      : style(static_cast<Style>(p.choice("style", {"auto", "standard", "speedrunning"},
                                          "auto speedruns against an opponent named MctsAi"))),
        rollouts(p.count("rollouts", 4096, {32, 1 << 18},
                         "rollouts a decision, unless the deadline comes first")),
        guesses(p.count("guesses", 256, {32, 2048}, "samples of the frames that the delay hides")),
        horizon(p.count("horizon", 64, {8, 240}, "frames a rollout")),
        theirs{p.weight("their_randomness", 0.5, {0, 1},
                        "how random an unseen opponent is taken to be"),
               p.weight("their_caution", 4, {0.5, 50},
                        "choices of theirs that it takes to trust a habit"),
               p.weight("their_retention", 0.99, {0.8, 1},
                        "what is left of their older choices after a new one")},
        ours{p.weight("own_randomness", 0.05, {0, 1}, "how random our own play is after a plan"),
             p.weight("own_caution", 10, {0.5, 200},
                      "choices of ours that it takes to trust a habit"),
             p.weight("own_retention", 0.99, {0.8, 1},
                      "what is left of our older choices after a new one")},
        standard(read_values(p, "", standard_values)),
        speedrunning(read_values(p, "speed_", speedrunning_values)) {}

  Style style;
  int rollouts;
  int guesses;
  int horizon;
  HabitModel::Settings theirs;
  HabitModel::Settings ours;
  Values standard;
  Values speedrunning;
};

// Planning starts this long before control returns, so that a motion can be entered in time.
constexpr int planning_lead = Pilot::lead_frames + 1;

// All that a game needs once its characters are known.
struct Mind {
  Mind(const Matchup& matchup, Side side, const Settings& settings, const Values& values,
       std::uint64_t seed)
      : rules(matchup),
        guesses(rules, settings.guesses / Batch::size),
        search(rules, side, settings.rollouts, seed),
        evaluation(rules.matchup(), side, values, settings.horizon),
        models{{matchup, Side::p1, side == Side::p1 ? settings.ours : settings.theirs},
               {matchup, Side::p2, side == Side::p2 ? settings.ours : settings.theirs}} {}

  BatchRules rules;
  Guesses guesses;
  PlanSearch search;
  Evaluation evaluation;
  PerSide<HabitModel> models;
};

class Icebreaker : public PredictingAgent {
 public:
  Icebreaker(Parameters& parameters, std::uint64_t seed) : settings_(parameters), random_(seed) {}

  void initialize(const GameData& game, Side side) override {
    PredictingAgent::initialize(game, side);
    const bool speedrunning = settings_.style == Style::by_opponent
                                  ? game.is_speedrunning(side)
                                  : settings_.style == Style::speedrunning;
    mind_ = std::make_unique<Mind>(matchup(), side, settings_,
                                   speedrunning ? settings_.speedrunning : settings_.standard,
                                   random_.next());
  }

  [[nodiscard]] std::string memory() const override {
    return habit_memory_text(mind_->models[other(side())].tallies());
  }
  void recall(std::string_view memory) override {
    mind_->models[other(side())].restore(parse_habit_memory(memory));
  }

 private:
  Key decide(const Deadline& deadline) override {
    learn();
    const bool in_break = timeline().next_frame() == 0;
    if (in_break && opening_key_) return *opening_key_;

    const PerSide<const Habits*> habits{&mind_->models.p1.habits(random_),
                                        &mind_->models.p2.habits(random_)};
    mind_->guesses.draw(timeline(), *habits[other(side())], random_);
    Key answer = resting_key();
    if (may_act_soon()) {
      plan_ = mind_->search.search({mind_->guesses, habits, mind_->evaluation, deadline, plan_});
      answer = follow_plan();
    }
    opening_key_ = in_break ? std::optional(answer) : std::nullopt;
    return answer;
  }

  void learn() {
    if (revision_ != timeline().revision()) {
      revision_ = timeline().revision();
      mind_->rules = BatchRules(matchup());
    }
    for (const Side each : both_sides)
      mind_->models[each].observe(last_known_, timeline().known(), matchup());
    last_known_ = timeline().known();
  }

  [[nodiscard]] Key resting_key() const {
    return key_for(resting_lever, key::none,
                   mind_->guesses.examples().front().fighters[side()].facing_right);
  }

  [[nodiscard]] bool may_act_soon() const {
    return timeline().in_control() ||
           std::ranges::any_of(mind_->guesses.examples(), [&](const State& state) {
             const Fighter& self = state.fighters[side()];
             const Motion& motion = character()[self.action];
             const bool may_cancel =
                 self.confirmed && motion.cancel_level >= 0 &&
                 motion.frames - self.timer + planning_lead >= motion.cancel_frame;
             // Getting up and landing lead to more waiting, which the search sees for itself.
             return may_cancel || self.timer <= planning_lead;
           });
  }

  // The guesses may disagree on our facing, or on whether a hit lets us cancel, so they vote.
  Key follow_plan() {
    // Without control a press that comes to nothing costs nothing, so a minority may carry it.
    const int press_votes = timeline().in_control() ? 1 : 4;
    std::array<int, key::all + 1> votes{};
    KeyPress winner;
    for (const State& state : mind_->guesses.examples()) {
      const KeyPress press = next_key(plan_.front().action, state.fighters[side()], character(),
                                      timeline().next_frame());
      votes[press.key] += press.completes ? press_votes : 1;
      if (votes[press.key] >= votes[winner.key]) winner = press;
    }
    if (winner.completes && --plan_.front().frames == 0) {
      std::shift_left(plan_.begin(), plan_.end(), 1);
      plan_.back() = resting_move;
    }
    return winner.key;
  }

  Settings settings_;
  Random random_;
  std::unique_ptr<Mind> mind_;
  State last_known_;
  Plan plan_{resting_move, resting_move, resting_move};
  std::optional<Key> opening_key_;  // Searched for once, and repeated through the break.
  int revision_ = 0;
};

}  // namespace

std::unique_ptr<Agent> make_icebreaker(Parameters& parameters, std::uint64_t seed) {
  return std::make_unique<Icebreaker>(parameters, seed);
}

}  // namespace icebreaker

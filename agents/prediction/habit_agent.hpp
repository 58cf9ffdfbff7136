// What the agents share that learn their opponent's habits, and play each league in its own way.
#pragma once

#include "agents/parameters.hpp"
#include "agents/prediction/habit_model.hpp"
#include "agents/prediction/predicting_agent.hpp"

namespace icebreaker {

class HabitAgent : public PredictingAgent {
 public:
  explicit HabitAgent(Parameters& p)
      : style_(static_cast<Style>(p.choice("style", {"auto", "standard", "speedrunning"},
                                           "auto speedruns against an opponent named MctsAi"))),
        settings_{
            p.weight("their_randomness", 0.5, {0, 1},
                     "how random an unseen opponent is taken to be"),
            p.weight("their_prior_strength", 4, {0.5, 50},
                     "how many of the opponent's choices it must see to trust a habit"),
            p.weight("their_retention", 0.99, {0.8, 1},
                     "the weight that the opponent's older choices keep after each new one")} {}

  void initialize(const GameData& game, Side side) final {
    PredictingAgent::initialize(game, side);
    their_habits_ = std::make_unique<HabitModel>(matchup(), other(side), settings_);
    begin_search(*their_habits_, style_ == Style::by_opponent ? game.is_speedrunning(side)
                                                              : style_ == Style::speedrunning);
  }

  [[nodiscard]] std::string memory() const final {
    return habit_memory_text(their_habits_->tallies());
  }
  void recall(std::string_view memory) final { their_habits_->restore(parse_habit_memory(memory)); }

  [[nodiscard]] const HabitModel::Settings& habit_settings() const { return settings_; }

 private:
  enum class Style : std::uint8_t { by_opponent, standard, speedrunning };

  virtual void begin_search(HabitModel& their_habits, bool speedrunning) = 0;

  Style style_;
  HabitModel::Settings settings_;
  std::unique_ptr<HabitModel> their_habits_;
};

}  // namespace icebreaker

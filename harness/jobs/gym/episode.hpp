// One round, stepped from outside by a policy's actions. For the opponent, it is a game of
// one round.
#pragma once

#include "harness/game/referee/policy_seat.hpp"
#include "harness/game/referee/round.hpp"
#include "harness/game/referee/view.hpp"

namespace icebreaker {

inline bool has_a_style(const Matchup& matchup) {
  return std::ranges::any_of(
      both_sides, [&](Side side) { return !style_names(matchup.characters[side].name).empty(); });
}

class Episode {
 public:
  struct Setup {
    std::shared_ptr<const SharedGame> shared;
    Side side = Side::p1;
    View view;
    View opponents_view;          // If its actions too come from outside.
    int hidden = hidden_frames;   // From those who act from outside.
    bool delayed_rewards = true;  // They then follow the frame that is shown, and not the present.
    bool record = false;
    std::uint64_t opponent_seed = 0;
    // The round's first keys. Nobody outside is asked for an action until they are over.
    std::vector<PerSide<Key>> opening;
    std::shared_ptr<const State> start;  // If it was given. At frame 0 it is the opening state.

    [[nodiscard]] bool begins_in_mid_fight() const { return start && start->frame > 0; }
  };
  struct Choice {
    Side side;
    std::uint8_t action;
  };
  // With the setup, enough to play it again.
  struct History {
    std::vector<PerSide<Key>> keys;
    std::vector<Choice> choices;
  };

  // Without a seat, the opponent's actions too come from outside. The forced keys are those of an
  // earlier history, which begins with the opening.
  Episode(Setup setup, std::shared_ptr<Seat> opponent,
          std::span<const PerSide<Key>> forced_keys = {});
  Episode(const Episode&) = delete;
  Episode& operator=(const Episode&) = delete;
  // Closes the opponent, if the round was left unfinished.
  ~Episode();

  void prefetch_step() const {
    prefetch(learner_);
    prefetch(*opponent_);
    round_.prefetch_step();
    if (history_.choices.empty()) return;
    prefetch(history_.keys.back());
    prefetch(history_.choices.back());
  }
  // Whether that side needs an action from outside.
  [[nodiscard]] bool waits(Side whose) const {
    return whose == side() ? learner_.waits() : rival_ != nullptr && rival_->waits();
  }
  // It is ignored unless that side waits.
  void take(Side whose, int action);
  // Plays on until a side waits, or to the end. False if the opponent has joined the queue instead:
  // call it again once that is answered.
  bool play_on(ChoiceQueue& queue);
  // HP dealt less HP taken since the last call.
  int collect_reward();

  [[nodiscard]] bool over() const { return round_.over(); }
  [[nodiscard]] const State& present() const { return round_.present(); }
  [[nodiscard]] const Matchup& matchup() const { return setup_.shared->matchup; }
  [[nodiscard]] Side side() const { return setup_.side; }
  [[nodiscard]] const History& history() const { return history_; }
  // Null unless it records.
  [[nodiscard]] const Replay* replay() const { return replay_.get(); }
  [[nodiscard]] State first_state() const {
    return setup_.start ? *setup_.start : opening_state(matchup());
  }
  [[nodiscard]] const Setup& setup() const { return setup_; }
  [[nodiscard]] const View& view(Side whose) const {
    return whose == side() ? setup_.view : setup_.opponents_view;
  }
  [[nodiscard]] bool has_chosen(Side whose) const {
    return std::ranges::find(history_.choices, whose, &Choice::side) != history_.choices.end();
  }
  // Since the first state. It counts nothing unless a character has a style.
  [[nodiscard]] const StyleTally& style() const { return style_; }

  // Once the round is over, these two are of its true last frame.
  [[nodiscard]] const State& rewarded() const {
    const FrameData& shown = learner_.controls().shown();
    return setup_.delayed_rewards && !over() && !shown.empty ? shown.state : present();
  }
  // Writes the observation, and returns the mask.
  ActionMask show(Side whose, void* observation) const;

 private:
  PerSide<Seat*> seat_players();
  void step();
  [[nodiscard]] int lead_in(const State& state) const;
  [[nodiscard]] const Controls& controls(Side whose) const {
    return (whose == side() ? learner_ : *rival_).controls();
  }

  Setup setup_;
  int rewarded_lead_ = 0;
  bool opponent_is_open_ = true;
  bool has_style_ = has_a_style(matchup());
  History history_;
  std::shared_ptr<Seat> opponent_;
  // The opponent, if it is one of these.
  PolicySeat* network_ = nullptr;
  ControlsSeat* rival_ = nullptr;
  ControlsSeat learner_;
  std::unique_ptr<Replay> replay_;  // Only if it records.
  Round round_;
  StyleTally style_;
};

}  // namespace icebreaker

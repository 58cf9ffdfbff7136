// One round, stepped from outside by a policy's actions. For the opponent, it is a game of
// one round.
#pragma once

#include "agents/neural/prompt.hpp"
#include "harness/game/referee/stepped_round.hpp"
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
    bool may_use_lanes = false;
    std::uint64_t opponent_seed = 0;
    // The round's first keys. Nobody outside is asked for an action until they are over.
    std::vector<PerSide<Key>> opening;
    std::shared_ptr<const State> start;  // If it was given. At frame 0 it is the opening state.
    // Each is there only if a view needs it.
    Art art;
    std::shared_ptr<const SoundDesign> sounds;

    [[nodiscard]] bool begins_in_mid_fight() const { return start && start->frame > 0; }
  };
  struct Choice {
    Side side;
    std::uint8_t action;
  };

  struct StrengthChange {
    int frames;  // That had been played.
    int strength;
  };

  // Without a seat, the opponent's actions too come from outside. The forced keys are those of an
  // earlier episode, and begin with the opening.
  Episode(Setup setup, std::shared_ptr<Seat> opponent,
          std::span<const PerSide<Key>> forced_keys = {});
  Episode(const Episode&) = delete;
  Episode& operator=(const Episode&) = delete;
  // Closes the opponent, if the round was left unfinished.
  ~Episode();

  void prefetch_step() const {
    round_.prefetch_step();
    if (!choices_.empty()) prefetch(choices_.back());
  }
  // Whether that side needs an action from outside.
  [[nodiscard]] bool waits(Side whose) const {
    return (whose == side() || rival_ != nullptr) && round_.waits(whose);
  }
  // It is ignored unless that side waits.
  void take(Side whose, int action);
  // Plays on until a side waits, or to the end. False if it has joined the queue instead.
  bool play_on(StepQueue& queue);
  // HP dealt less HP taken since the last call.
  int collect_reward() { return collect_reward(lead_in(rewarded())); }

  // As Agent's.
  [[nodiscard]] std::optional<int> opponent_strength() const { return opponent_->strength(); }
  void set_opponent_strength(int strength);
  [[nodiscard]] const std::vector<StrengthChange>& strength_changes() const {
    return strength_changes_;
  }

  // For a caller that steps its round in the lanes by itself. Null unless it is there, and its
  // opponent plays by itself.
  [[nodiscard]] LaneRound* lane_round() {
    return rival_ == nullptr ? round_.lane_round() : nullptr;
  }
  void note_choice(int action) { choices_.push_back({side(), static_cast<std::uint8_t>(action)}); }
  int collect_reward(int lead) { return lead - std::exchange(rewarded_lead_, lead); }

  [[nodiscard]] bool over() const { return round_.over(); }
  [[nodiscard]] bool is_in_lanes() const { return round_.lane_round() != nullptr; }
  [[nodiscard]] State present() const { return round_.present(); }
  [[nodiscard]] int frame() const { return round_.standing().frames; }
  [[nodiscard]] const Matchup& matchup() const { return setup_.shared->matchup; }
  [[nodiscard]] Side side() const { return setup_.side; }
  // With the setup, these two are enough to play it again.
  [[nodiscard]] const std::vector<PerSide<Key>>& keys() const { return round_.keys(); }
  [[nodiscard]] const std::vector<Choice>& choices() const { return choices_; }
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
    return std::ranges::find(choices_, whose, &Choice::side) != choices_.end();
  }
  // Since the first state. It counts nothing unless a character has a style.
  [[nodiscard]] const StyleTally& style() const { return round_.style(); }

  // Once the round is over, these two are of its true last frame.
  [[nodiscard]] RoundResult rewarded() const {
    return setup_.delayed_rewards && !over() ? round_.shown_standing(side()) : round_.standing();
  }
  // Writes the observation, and returns the mask.
  ActionMask show(Side whose, void* observation) const;
  // Of the learner's frame. Throws InputError unless its view has to do with prompts.
  [[nodiscard]] Prompt prompt() const;

 private:
  struct Listener : Onlooker {
    explicit Listener(const Setup& setup) : soundtrack(setup.sounds, setup.shared->matchup) {}
    void begin_round(int /*number*/) override { soundtrack.begin_round(); }
    void see(const State& present, std::span<const Contact> /*contacts*/) override {
      soundtrack.see(present);
    }
    void end_round(const RoundResult& /*result*/) override {}

    Soundtrack soundtrack;
  };

  PerSide<Seat*> seat_players();
  [[nodiscard]] int lead_in(const RoundResult& standing) const {
    return standing.hp[side()] - standing.hp[other(side())];
  }

  int rewarded_lead_ = 0;
  bool opponent_is_open_ = true;
  std::vector<Choice> choices_;
  std::vector<StrengthChange> strength_changes_;
  Setup setup_;
  ControlsSeat* rival_ = nullptr;  // The opponent, if its actions too come from outside.
  std::shared_ptr<Seat> opponent_;
  ControlsSeat learner_;
  std::unique_ptr<Replay> replay_;      // Only if it records.
  std::unique_ptr<Listener> listener_;  // Only if a view is of sound.
  SteppedRound round_;
};

}  // namespace icebreaker

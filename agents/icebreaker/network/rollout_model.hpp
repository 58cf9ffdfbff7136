// Rollouts in which the opponent sees 15 frames late, and we see as late as we really do.
//
// We follow our network. The opponent follows it or the rival one, from its own seat, as far as
// they have foretold its moves so far; otherwise it follows its habits. Either way it reacts only
// to what it could have seen.
//
// Rollouts run side by side, in waves. Each plays on to a choice; then one batch of the simulator
// gives all their beliefs, and one batch of each network all their opinions.
#pragma once

#include "agents/icebreaker/network/evaluation_cache.hpp"
#include "agents/icebreaker/network/opponent_mixture.hpp"
#include "agents/icebreaker/network/rollout.hpp"
#include "agents/icebreaker/network/search_networks.hpp"
#include "agents/icebreaker/network/stall_penalty.hpp"
#include "agents/parameters.hpp"
#include "agents/prediction/current_rules.hpp"
#include "agents/prediction/habit_model.hpp"
#include "agents/style_reward.hpp"

namespace icebreaker {

class RolloutModel {
 public:
  struct Settings {
    explicit Settings(Parameters& parameters);

    int rollout_frames;
    OpponentMixture::Settings mixture;
    double discount;
    double value_weight;
    double own_hp_weight;
    double win_bonus;
    double stall_penalty;
    int probe_seconds;
    StyleReward style;
    int own_delay = hidden_frames;  // How late we see.
  };

  // The timeline, the networks and the model must outlive this.
  RolloutModel(const Timeline& timeline, const SearchNetworks& networks, HabitModel& their_habits,
               const Settings& settings);

  // Learns from the frame just shown. Call it on every frame.
  void observe(Random& random);

  // The choice comes after these keys, the first of which is for the timeline's next frame.
  void set_choice(const ComingChoice::Keys& keys);

  // How many seeds determinize() takes at once.
  static constexpr int width = Batch::size;
  // Fills in the frames up to the choice, once for each seed. The results last until the next call.
  std::span<const Rollout* const> determinize(std::span<const std::uint64_t> seeds);
  // Adds to each total what beginning its move is worth in each of these, in HP.
  void try_moves(std::span<const Rollout* const> determinizations, std::span<const MoveEntry> moves,
                 std::span<double> totals);

  const Policy::Opinion& evaluate(const Forecast& belief) { return cache_.of(belief, side_); }
  [[nodiscard]] double network_value(const Forecast& belief) const {
    return cache_.uncached_value(belief, side_);
  }
  // Whether a stand-off has lasted so long that the opponent is taken to be waiting. The network
  // expects one that attacks, so at close range it would wait too, to punish.
  [[nodiscard]] bool is_probing() const {
    return settings_.probe_seconds > 0 &&
           stall_penalty_.stand_off_frames() > settings_.probe_seconds * frames_per_second;
  }
  [[nodiscard]] double policy_match() const { return mixture_.policy_match(); }
  [[nodiscard]] std::int64_t evaluations() const {
    return cache_.evaluations() + (rival_cache_ ? rival_cache_->evaluations() : 0);
  }

 private:
  using Turn = Rollout::Turn;
  enum class Span : std::uint8_t { hidden, future };

  [[nodiscard]] int choice_frame() const {
    return timeline_.next_frame() + static_cast<int>(coming_keys_.size());
  }
  [[nodiscard]] Side chooser(const Rollout& rollout) const {
    return rollout.turn == Turn::ours ? side_ : other(side_);
  }
  // Whether it has stopped for a value, and not for a move.
  [[nodiscard]] bool is_at_leaf(const Rollout& rollout) const {
    return rollout.turn == Turn::ours && rollout.frame >= choice_frame() + settings_.rollout_frames;
  }

  void begin_determinization(Rollout& rollout, std::uint64_t seed) const;
  void run_wave_by_wave(Span span);
  void play_to_choice(Rollout& rollout, Span span);
  void begin_frame(Rollout& rollout, Span span) const;
  void play_hidden_frame(Rollout& rollout) const;
  void play_future_frame(Rollout& rollout) const;
  void forecast_beliefs();
  void consult(Rollout& rollout);
  void choose(Rollout& rollout) const;
  [[nodiscard]] Action habitual_choice(Rollout& rollout) const;
  [[nodiscard]] double weighted_lead(const State& state) const;

  const Timeline& timeline_;
  const Matchup& matchup_;
  HabitModel& habit_model_;
  const Habits* habits_ = nullptr;
  Settings settings_;
  Side side_;
  CurrentRules rules_;
  StateHistory shown_;
  EvaluationCache cache_;
  std::optional<EvaluationCache> rival_cache_;
  StallPenalty stall_penalty_;
  OpponentMixture mixture_;
  Forecast belief_;
  double discount_per_frame_;
  int last_shown_ = -1;
  ComingChoice::Keys coming_keys_;
  std::vector<Rollout> pasts_;
  std::vector<Rollout*> determinizations_;  // The pasts, with those last asked for first.
  std::vector<Rollout> futures_;
  std::vector<Rollout*> wave_;  // Those that wait at a choice.
  std::vector<ScriptedGame> forecasts_;
};

}  // namespace icebreaker

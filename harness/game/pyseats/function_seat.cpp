#include "harness/game/pyseats/hosted_policy.hpp"
#include "harness/game/referee/controls_seat.hpp"
#include "harness/game/referee/hearing.hpp"
#include "simulator/random.hpp"

namespace icebreaker {
namespace {

class FunctionSeat : public Seat {
 public:
  explicit FunctionSeat(PythonHost host)
      : policy_(std::move(host)),
        has_no_observation_(policy_.host().blind && policy_.view().sense != Sense::sound) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override {
    side_ = side;
    seeds_ = Random(seed);
    Matchup in_lock_step = matchup;
    in_lock_step.latency = {};  // Whoever seats it charges for that.
    shared_ = std::make_unique<SharedGame>(in_lock_step, game.agent_names);
    controls_ = std::make_unique<ControlsSeat>(*shared_, side, policy_.view().interface);
    if (has_no_observation_) return;
    art_ = policy_.view().art_for(matchup, policy_.host().venue);
    if (policy_.view().sense == Sense::sound)
      hearing_.emplace(shared_->matchup, policy_.host().venue);
  }

  void begin_round() override {
    policy_.begin_round(seeds_.next());
    if (hearing_) hearing_->begin_round();
  }

  void announce(const Announcement& announcement) override {
    thought_.reset();
    if (has_no_observation_) return;
    if (hearing_) hearing_->see(announcement);
    controls_->announce(announcement);
    if (!controls_->waits()) return;
    const HostedPolicy::Choice choice =
        policy_.choose({controls_->controls(), *announcement.present, shared_->matchup,
                        shared_->tables, side_, art_, hearing_ ? &hearing_->heard() : nullptr});
    controls_->take(choice.action);
    thought_ = choice.thought;
  }

  Answer answer() override {
    return {.key = has_no_observation_ ? key::none : controls_->answer().key,
            .thought = thought_,
            .is_decision = thought_.has_value()};
  }
  void miss(const Announcement& announcement) override {
    if (hearing_) hearing_->see(announcement);
  }
  void end_round(const RoundResult& result) override { controls_->end_round(result); }
  [[nodiscard]] std::vector<Warning> warnings() const override {
    if (!policy_.view().is_picture() || has_no_observation_) return {};
    return {{side_, undelayed_deed}};
  }

 private:
  HostedPolicy policy_;
  bool has_no_observation_;  // It is blind, and does not play by sound.
  Side side_ = Side::p1;
  Random seeds_{0};
  std::unique_ptr<SharedGame> shared_;
  std::unique_ptr<ControlsSeat> controls_;
  Art art_;
  std::optional<Hearing> hearing_;
  std::optional<std::chrono::nanoseconds> thought_;
};

}  // namespace

std::unique_ptr<Seat> make_function_seat(PythonHost host) {
  return std::make_unique<FunctionSeat>(std::move(host));
}

}  // namespace icebreaker

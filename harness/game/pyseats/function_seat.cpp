#include "harness/game/pyseats/hosted_policy.hpp"
#include "harness/game/referee/controls_seat.hpp"
#include "simulator/random.hpp"

namespace icebreaker {
namespace {

class FunctionSeat : public Seat {
 public:
  explicit FunctionSeat(PythonHost host) : blind_(host.blind), policy_(std::move(host)) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override {
    side_ = side;
    seeds_ = Random(seed);
    shared_ = std::make_unique<SharedGame>(matchup, game.agent_names);
    controls_ = std::make_unique<ControlsSeat>(*shared_, side, policy_.view().interface);
  }

  void begin_round() override { policy_.begin_round(seeds_.next()); }

  void announce(const Announcement& announcement) override {
    thought_.reset();
    if (blind_) return;  // Without frames it has no observation.
    controls_->announce(announcement);
    if (!controls_->waits()) return;
    const HostedPolicy::Choice choice = policy_.choose(
        {controls_->controls(), *announcement.present, shared_->matchup, shared_->tables, side_});
    controls_->take(choice.action);
    thought_ = choice.thought;
  }

  Answer answer() override { return {blind_ ? key::none : controls_->answer().key, thought_}; }
  void end_round(const RoundResult& result) override { controls_->end_round(result); }
  [[nodiscard]] std::vector<Warning> warnings() const override {
    if (!policy_.view().is_picture) return {};
    return {{side_, undelayed_deed}};
  }

 private:
  bool blind_;
  HostedPolicy policy_;
  Side side_ = Side::p1;
  Random seeds_{0};
  std::unique_ptr<SharedGame> shared_;
  std::unique_ptr<ControlsSeat> controls_;
  std::optional<std::chrono::nanoseconds> thought_;
};

}  // namespace

std::unique_ptr<Seat> make_function_seat(PythonHost host) {
  return std::make_unique<FunctionSeat>(std::move(host));
}

}  // namespace icebreaker

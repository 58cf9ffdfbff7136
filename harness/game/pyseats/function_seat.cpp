#include "harness/game/pyseats/python_host.hpp"
#include "harness/game/referee/controls_seat.hpp"

namespace icebreaker {
namespace {

class FunctionSeat : public Seat {
 public:
  explicit FunctionSeat(PythonHost host)
      : host_(std::move(host)),
        interface_(
            interface_named(string_in(host_.bot, "observation"), string_in(host_.bot, "stepping"))),
        observation_(size_of(interface_.observation)) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t /*seed*/) override {
    shared_ = std::make_unique<SharedGame>(matchup, game.agent_names);
    controls_ = std::make_unique<ControlsSeat>(*shared_, side, interface_);
  }

  void announce(const Announcement& announcement) override {
    thought_.reset();
    if (host_.blind) return;  // Without frames it has no observation.
    controls_->announce(announcement);
    if (controls_->waits()) controls_->take(choose());
  }

  Answer answer() override { return {controls_->answer().key, thought_}; }
  void end_round(const RoundResult& result) override { controls_->end_round(result); }

 private:
  int choose() {
    controls_->controls().encode(observation_);
    const ActionMask mask = controls_->controls().mask();
    std::string request(reinterpret_cast<const char*>(observation_.data()),
                        std::span(observation_).size_bytes());
    request.append(mask.begin(), mask.end());
    // A model may be loaded on first use.
    const PythonHost::Reply reply =
        host_.call({request, "its function", !std::exchange(has_chosen_, true)});
    thought_ = reply.thought;
    return static_cast<unsigned char>(reply.body[0]) % action_count;
  }

  PythonHost host_;
  Interface interface_;
  std::vector<float> observation_;
  std::unique_ptr<SharedGame> shared_;
  std::unique_ptr<ControlsSeat> controls_;
  std::optional<std::chrono::nanoseconds> thought_;
  bool has_chosen_ = false;
};

}  // namespace

std::unique_ptr<Seat> make_function_seat(PythonHost host) {
  return std::make_unique<FunctionSeat>(std::move(host));
}

}  // namespace icebreaker

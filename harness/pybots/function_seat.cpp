#include "harness/pybots/kinds.hpp"
#include "harness/referee/controls_seat.hpp"

namespace icebreaker {
namespace {

class FunctionSeat : public Seat {
 public:
  explicit FunctionSeat(HostProcess& host)
      : host_(host),
        interface_(interface_named(string_in(host.bot(), "observation"),
                                   string_in(host.bot(), "stepping"))),
        observation_(size_of(interface_.observation)) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t /*seed*/) override {
    arena_ = std::make_unique<Arena>(matchup, game.agent_names);
    controls_ = std::make_unique<ControlsSeat>(*arena_, side, interface_);
  }

  void announce(const Announcement& announcement) override {
    const auto start = Deadline::Clock::now();
    controls_->announce(announcement);
    if (controls_->waits()) controls_->take(choose());
    thought_ = Deadline::Clock::now() - start;
  }

  Answer answer() override { return {controls_->answer().key, thought_}; }
  void end_round(const RoundResult& result) override { controls_->end_round(result); }
  void end_game() override {}

 private:
  int choose() {
    controls_->controls().encode(observation_);
    const ActionMask mask = controls_->controls().mask();
    std::string request(reinterpret_cast<const char*>(observation_.data()),
                        std::span(observation_).size_bytes());
    request.append(mask.begin(), mask.end());
    // A model may be loaded on first use.
    const std::string action = std::exchange(has_chosen_, true)
                                   ? host_.call(request, "its function")
                                   : host_.call_to_start(request, "its function");
    return static_cast<unsigned char>(action[0]) % action_count;
  }

  HostProcess& host_;
  Interface interface_;
  std::vector<float> observation_;
  std::unique_ptr<Arena> arena_;
  std::unique_ptr<ControlsSeat> controls_;
  std::chrono::nanoseconds thought_{};
  bool has_chosen_ = false;
};

}  // namespace

std::unique_ptr<Seat> make_function_seat(HostProcess& host) {
  return std::make_unique<FunctionSeat>(host);
}

}  // namespace icebreaker

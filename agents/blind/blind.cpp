// The champion, shown the tracker's belief in place of the server's frames.
#include "agents/blind/tracker.hpp"
#include "agents/icebreaker/icebreaker.hpp"

namespace icebreaker {
namespace {

// The generator's sound is this late, and 5.2's is no later.
constexpr int sound_delay = 1;

class Blind : public ListeningAgent {
 public:
  Blind(Parameters& parameters, std::uint64_t seed)
      : champion_(make_icebreaker_with_delay(parameters, seed, sound_delay)) {}

  void learn(std::shared_ptr<const Sounds> design) override { design_ = std::move(design); }
  void initialize(const GameData& game, Side side) override {
    tracker_ = std::make_unique<Tracker>(game.matchup, side, design_);
    champion_->initialize(game, side);
  }

  void hear(const BlindFrame& frame) override {
    tracker_->observe(frame);
    tracker_->show(believed_);
    champion_->get_information(believed_, frame.in_control);
  }
  void watch(bool in_control, Key answer) override {
    tracker_->observe({.in_control = in_control});
    tracker_->record_answer(answer);
  }
  void processing(const Deadline& deadline) override {
    champion_->processing(deadline);
    tracker_->record_answer(champion_->input());
  }
  Key input() override { return champion_->input(); }
  void round_end(const RoundResult& result) override { champion_->round_end(result); }
  void close() override { champion_->close(); }

  [[nodiscard]] const State& belief() const override { return tracker_->belief(); }
  [[nodiscard]] std::optional<HearingTrouble> trouble() const override {
    return tracker_->trouble();
  }
  [[nodiscard]] std::string explain() const override { return champion_->explain(); }
  [[nodiscard]] std::optional<MoveEstimates> move_estimates() const override {
    return champion_->move_estimates();
  }
  [[nodiscard]] std::optional<int> strength() const override { return champion_->strength(); }
  void set_strength(int strength) override { champion_->set_strength(strength); }
  [[nodiscard]] std::string memory() const override { return champion_->memory(); }
  void recall(std::string_view memory) override { champion_->recall(memory); }

 private:
  std::unique_ptr<Agent> champion_;
  std::shared_ptr<const Sounds> design_ = std::make_shared<Sounds>();
  std::unique_ptr<Tracker> tracker_;
  FrameData believed_;
};

}  // namespace

std::unique_ptr<Agent> make_blind_agent(Parameters& parameters, std::uint64_t seed) {
  return std::make_unique<Blind>(parameters, seed);
}

}  // namespace icebreaker

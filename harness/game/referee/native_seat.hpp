#pragma once

#include <functional>
#include <memory>

#include "harness/base/support/processor_timer.hpp"
#include "harness/game/referee/seat.hpp"
#include "harness/lineup/catalogue/venue.hpp"

namespace icebreaker {

// An agent in our own process, in lock step and with no deadline.
class NativeSeat : public Seat {
 public:
  using Factory = std::function<std::unique_ptr<Agent>(std::uint64_t seed)>;

  // Reading the clock costs as much as a frame does, so learners leave it off.
  enum class Timing : std::uint8_t { on, off };

  // `description` is what a crash is blamed on.
  explicit NativeSeat(Factory factory, std::string description = "An agent",
                      Timing timing = Timing::on);

  ~NativeSeat() override;

  // Where an agent that plays by sound finds its design. Without this it hears our own.
  void set_venue(const Venue& venue) { venue_ = venue; }

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void begin_round() override;
  void begin_at(const State& state) override;
  void announce(const Announcement& announcement) override;
  void miss(const Announcement& announcement) override;
  Answer answer() override { return answer_; }
  [[nodiscard]] std::string explain() const override { return agent_->explain(); }
  [[nodiscard]] std::optional<int> strength() const override {
    return agent_ ? agent_->strength() : std::nullopt;
  }
  void set_strength(int strength) override {
    if (agent_) agent_->set_strength(strength);
  }
  void end_round(const RoundResult& result) override;
  void end_game() override;
  [[nodiscard]] const State* belief() const override;
  [[nodiscard]] std::vector<Warning> warnings() const override { return warnings_; }

  // The agent's own, between begin_game() and end_game().
  [[nodiscard]] std::optional<MoveEstimates> move_estimates() const;
  [[nodiscard]] std::string memory() const;
  void recall(std::string_view memory);

 private:
  struct Listener;

  template <class Call>
  void guarded(Call call) const;

  Factory factory_;
  std::string description_;
  std::unique_ptr<Agent> agent_;
  std::optional<Venue> venue_;
  std::unique_ptr<Listener> listener_;  // If the agent plays by sound.
  std::vector<Warning> warnings_;
  Answer answer_;
  ProcessorTimer timer_;
  Timing timing_;
  Side side_ = Side::p1;
};

}  // namespace icebreaker

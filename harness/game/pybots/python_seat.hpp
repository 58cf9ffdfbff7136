#pragma once

#include "harness/game/pyseats/python_host.hpp"
#include "harness/game/sandbox/bot_process.hpp"
#include "harness/lineup/entrants/python_bot.hpp"

namespace icebreaker {

// Somebody's Python bot, in lock step. Each game starts it afresh, so that no game depends on
// which came before it.
class PythonSeat : public SeatByKind<ProcessSeat> {
 public:
  using RequirePy4j = void (*)(const fs::path& ice, RuleSet rules);

  // Only a py4j bot needs the check of the official game's version.
  PythonSeat(PythonBot bot, HostSetup setup, RequirePy4j require_py4j = nullptr)
      : bot_(std::move(bot)), setup_(std::move(setup)), require_py4j_(require_py4j) {}

  // Starts its Python and imports it, for a caller that needs no seat. It must outlive the host.
  PythonHost start(const Matchup& matchup, Side side, std::uint64_t seed);

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void end_game() override;
  [[nodiscard]] std::vector<Warning> warnings() const override;

  [[nodiscard]] BotProcess* process() override { return process_.get(); }
  [[nodiscard]] std::set<fs::path> files_loaded() override;

 private:
  void start_python(const Matchup& matchup);
  void import_bot(std::uint64_t seed);
  PythonHost::Reply call(const PythonHost::Request& request);
  std::unique_ptr<Seat> py4j_seat(RuleSet rules);

  PythonBot bot_;
  HostSetup setup_;
  RequirePy4j require_py4j_;
  std::shared_ptr<BotProcess> process_;
  Json description_;  // From its host.
  Side side_ = Side::p1;
};

}  // namespace icebreaker

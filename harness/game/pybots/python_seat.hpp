#pragma once

#include "harness/game/pybots/kinds.hpp"
#include "harness/lineup/entrants/python_bot.hpp"

namespace icebreaker {

// Somebody's Python bot, in lock step. Each game starts it afresh, so that no game depends on
// which came before it.
class PythonSeat : public ProcessSeat {
 public:
  // `ice` is the official game's folder, which only a py4j bot needs.
  PythonSeat(PythonBot bot, HostSetup setup, std::string ice)
      : bot_(std::move(bot)), host_{.setup = std::move(setup)}, ice_(std::move(ice)) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void begin_round() override { kind_->begin_round(); }
  void announce(const Announcement& announcement) override { kind_->announce(announcement); }
  Answer answer() override { return kind_->answer(); }
  void miss(const Announcement& announcement) override { kind_->miss(announcement); }
  void end_round(const RoundResult& result) override { kind_->end_round(result); }
  void end_game() override;
  [[nodiscard]] std::vector<Warning> warnings() const override;

  [[nodiscard]] BotProcess* process() override { return host_.process.get(); }
  [[nodiscard]] std::set<fs::path> files_loaded() override;

 private:
  void start_python(const Matchup& matchup);
  void import_bot(std::uint64_t seed);

  PythonBot bot_;
  PythonHost host_;
  std::string ice_;
  std::unique_ptr<Seat> kind_;
  Side side_ = Side::p1;
};

}  // namespace icebreaker

#pragma once

#include <memory>

#include "harness/pybots/host_process.hpp"

namespace icebreaker {

// Somebody's Python bot, in lock step. Each game starts it afresh, so that no game depends on
// which came before it.
class PythonSeat : public Seat {
 public:
  // `ice` is the official game's folder, which only a py4j bot needs.
  PythonSeat(HostProcess::Setup setup, std::string ice)
      : setup_(std::move(setup)), ice_(std::move(ice)) {}

  void begin_game(const GameData& game, const Matchup& matchup, Side side,
                  std::uint64_t seed) override;
  void begin_round() override;
  void announce(const Announcement& announcement) override;
  Answer answer() override { return kind_->answer(); }
  void end_round(const RoundResult& result) override;
  void end_game() override;
  [[nodiscard]] std::vector<Warning> warnings() const override { return host_->warnings(); }

 private:
  template <class Call>
  void explaining(Call call);

  HostProcess::Setup setup_;
  std::string ice_;
  std::unique_ptr<HostProcess> host_;
  std::unique_ptr<Seat> kind_;
  bool is_called_by_java_ = false;
};

}  // namespace icebreaker

// Somebody's sound generator for pyftg, in lock step, for one game.
#pragma once

#include "harness/game/pybots/python_seat.hpp"
#include "harness/game/pyftg/frame_feed.hpp"

namespace icebreaker {

// As the venue names it. Throws InputError if there is no such file.
PythonBot find_generator(const Venue& venue);

// Its failure is no player's fault, so every call throws InputError in place of SeatFault.
class PythonGenerator : public SoundGenerator {
 public:
  // Starts the venue's. The matchup must outlive it.
  PythonGenerator(const Venue& venue, const Matchup& matchup, const PerSide<std::string>& players,
                  std::uint64_t seed);

  void begin_round(int number) override;
  void see(const State& present, std::span<const Contact> contacts) override;
  void end_round(const RoundResult& result) override;
  [[nodiscard]] const SoundBlock* heard() const override { return &heard_; }

  // Its code and data, as far as it has read them.
  [[nodiscard]] std::set<fs::path> files_loaded() { return python_.files_loaded(); }

 private:
  [[noreturn]] void fail(std::string_view cause) const;
  std::string send(std::string_view message, std::string_view during, bool may_load = false);

  std::string name_;
  PythonSeat python_;
  PythonHost host_;
  pyftg::FrameFeed feed_;
  SoundBlock heard_{};
  SoundBlock next_{};
};

}  // namespace icebreaker

// A replay from one player's side: what it could see, and what it chose.
#pragma once

#include "agents/neural/controls.hpp"
#include "harness/game/analysis/move_label.hpp"
#include "simulator/verify.hpp"

namespace icebreaker {

// The replay, the matchup and their verdict must outlive it. Frames are counted through the file.
class Reenactment {
 public:
  struct Choice {
    int frame = 0;  // On which its first key was played.
    MoveLabel label;
    ActionMask mask{};
    bool was_real = false;  // If not, a blow that it had not yet seen left it no choice.
    bool was_made = false;  // The replay shows the move begin. One that is entered may not.
  };

  Reenactment(const Replay& replay, const Matchup& matchup, const Verdict& verdict, Side side)
      : replay_(replay), matchup_(matchup), verdict_(verdict), side_(side), tables_(matchup) {}

  // A row for each frame: what was known when its key was chosen. `data` is zeros until a frame has
  // been shown.
  [[nodiscard]] std::vector<float> observations(Observation observation) const;
  // Those that an environment would ask for with the stepping `moves`. It adds their rows.
  std::vector<Choice> choices(Observation observation, std::vector<float>& rows) const;

  // It is called on each frame with the one timeline. On a frame with a choice it also gets that,
  // and the forecast that it was made on.
  using Follow = std::function<void(const Timeline&, const Choice*, const Forecast&)>;
  void follow(const Follow& visit) const;

 private:
  using Visit = std::function<void(int frame, const Timeline& timeline, const State& present)>;

  void for_each_frame(const Visit& visit) const;
  [[nodiscard]] std::vector<PlayedFrame> played_frames() const;
  [[nodiscard]] bool shows(Action action, std::span<const PlayedFrame> played, int first) const;
  void add_row(Observation observation, const Timeline& timeline, const Forecast& forecast,
               std::vector<float>& rows) const;

  const Replay& replay_;
  const Matchup& matchup_;
  const Verdict& verdict_;
  Side side_;
  MoveTables tables_;
};

}  // namespace icebreaker

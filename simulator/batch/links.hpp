// Many tries at the next link of a combo, played at once. In each, one side enters a move and plays
// on to its next choice, while the opponent presses nothing. RouteSearch::play() is the reference.
#pragma once

#include "simulator/batch/batch.hpp"

namespace icebreaker {

struct ComboLink {
  static constexpr int most_frames = 2 * frames_per_second;
  enum class Outcome : std::uint8_t {
    unplayed,  // It does not fit the lanes.
    dropped,   // The opponent got control, or it took too long.
    arrived,   // At a choice, or at the end of the round.
  };

  const State* start = nullptr;
  Action move = Action::stand;
  int entry_frames = 0;  // How long the move may take to enter, or is held.
  State* end = nullptr;  // Written only if it arrives.
  Outcome outcome = Outcome::unplayed;
  int down_frames = 0;  // On which the opponent was down or rising.
};

// Neighbours share a vector, so put those together that will take about as long.
void play_links(const BatchRules& rules, Side side, std::span<ComboLink* const> links);

}  // namespace icebreaker

#include "simulator/batch/links.hpp"

#include <utility>

namespace icebreaker {
namespace {

void play_block_of_links(const BatchRules& rules, Side side, std::span<ComboLink* const> links) {
  const Matchup& matchup = rules.matchup();
  const State* checked = nullptr;
  for (const ComboLink* link : links) {
    if (std::exchange(checked, link->start) != link->start && !lanes::fits_lanes(*checked)) return;
  }
  lanes::Block block;
  lanes::Links played{side, static_cast<int>(links.size())};
  lanes::fill(block, *links.front()->start, matchup);
  lanes::FighterLanes<lanes::Column>& mover = block.games.fighters[side];
  for (int lane = 0; lane < played.games; ++lane) {
    const ComboLink& link = *links[lane];
    if (link.start != links.front()->start) lanes::write_lane(block, lane, *link.start, matchup);
    mover.move_action[lane] = static_cast<std::int16_t>(link.move);
    mover.move_frames[lane] = static_cast<std::int16_t>(link.entry_frames);
  }
  const int advanced = rules.kernels()->play_links(matchup, rules.tables(), played, block);
  for (int lane = 0; lane < advanced; ++lane) {
    ComboLink& link = *links[lane];
    link.outcome =
        played.arrived[lane] != 0 ? ComboLink::Outcome::arrived : ComboLink::Outcome::dropped;
    link.down_frames = played.down_frames[lane];
    if (link.outcome == ComboLink::Outcome::arrived)
      lanes::read_lane(block, lane, matchup, *link.end);
  }
}

}  // namespace

void play_links(const BatchRules& rules, Side side, std::span<ComboLink* const> links) {
  for (ComboLink* link : links) link->outcome = ComboLink::Outcome::unplayed;
  if (rules.kernels() == nullptr) return;
  for (std::size_t first = 0; first < links.size(); first += lanes::width) {
    play_block_of_links(
        rules, side,
        links.subspan(first, std::min<std::size_t>(lanes::width, links.size() - first)));
  }
}

}  // namespace icebreaker

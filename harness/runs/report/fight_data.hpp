// A fight as the pages' scripts read it: see fight.js.
#pragma once

#include "harness/base/archive/deflate.hpp"
#include "harness/game/analysis/review.hpp"

namespace icebreaker {

inline constexpr std::string_view unsimulated_note =
    "From there on, the fighters are drawn from the file alone, without attacks or projectiles.";

struct ReplayLabels {
  PerSide<std::string> names;
  PerSide<std::string> characters;
  std::string stand_in;  // Why other characters' data is used, if it is.
};

// Unpadded, which browsers accept.
std::string base64_of(std::string_view bytes);

// What stays the same through a game.
Json fight_header_json(const ReplayLabels& labels, const Matchup& matchup);
// Replaces `numbers` with ten for each fighter, and then six for each attack.
void describe_frame(const State& state, const Matchup& matchup, std::vector<int>& numbers);
// Adds each hit and guard, as [frame, side, action, damage, guarded, projectile].
void add_blows(Json& blows, int frame, std::span<const Contact> contacts, const Matchup& matchup);

// Every frame, compressed. Damaged notes are left out, with a warning.
Json fight_json(const OpenedReplay& opened, const ReplayLabels& labels, const Review& review,
                const Notify& warn, Deflate deflate = deflate_with_zlib);

}  // namespace icebreaker

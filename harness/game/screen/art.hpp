// The official game's pictures, from the user's own copy.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "harness/game/screen/picture.hpp"
#include "harness/lineup/catalogue/venue.hpp"
#include "simulator/character.hpp"

namespace icebreaker {

// A folder's files, in order of name. Files with the same contents share a picture.
using Animation = std::vector<std::shared_ptr<const Picture>>;

// By action.
struct FighterArt {
  std::array<Animation, action_count> animations;  // None is empty.
  std::array<fs::path, action_count> folders;
};

// Those of data/graphics. A flash or the background may be missing.
struct StageArt {
  fs::path folder;
  Animation fireball;
  Animation super_fireball;
  Animation digits;
  Animation hit_text;
  Animation background;
  std::array<Animation, 4> hit_effects;               // By the hit's place in its combo.
  std::map<std::string, Animation> uppercut_flashes;  // By character.
};

// What a game is drawn with. Whatever is null is drawn in shapes of our own.
struct Art {
  PerSide<std::shared_ptr<const FighterArt>> fighters;
  std::shared_ptr<const StageArt> stage;
  // The official characters whose pictures were not found.
  std::vector<std::string> missing;

  [[nodiscard]] Art swapped() const { return {{fighters.p2, fighters.p1}, stage, missing}; }
};

// A character's pictures are looked for in the venue's `art`, then in its own folder, and then in
// the game's. Any thread may call these, and files are decoded only once. They throw InputError
// for a damaged or incomplete set.
Art art_at_hand(const Matchup& matchup, const Venue& venue);
// It also throws if an official character has none.
Art official_art(const Matchup& matchup, const Venue& venue);
// Its own pictures and the stage's, or none if it is drawn in shapes.
std::vector<fs::path> files_of_art(const std::string& character, const Venue& venue);
// Throws InputError if one of the characters' files is damaged. It decodes nothing.
void check_art(const std::set<std::string>& characters, const Venue& venue);

// Says which are missing, and where to get them.
std::string missing_art_text(const Art& art);

}  // namespace icebreaker

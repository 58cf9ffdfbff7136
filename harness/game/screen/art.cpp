#include "harness/game/screen/art.hpp"

#include "harness/base/support/content_hash.hpp"
#include "harness/base/support/file_cache.hpp"
#include "harness/lineup/catalogue/catalogue.hpp"
#include "simulator/replay.hpp"

namespace icebreaker {
namespace {

constexpr std::size_t most_picture_files = 20'000;  // In one set. ZEN has 900.
constexpr std::size_t most_decoded_bytes = 1 << 30;
constexpr std::size_t sets_kept = 4;

std::vector<fs::path> png_files_in(const fs::path& folder) {
  std::vector<fs::path> files = list_folder(folder);
  std::erase_if(files, [](const fs::path& file) {
    return is_hidden(file) || !same_ignoring_case(file.extension().string(), ".png");
  });
  return files;
}

// A set has at most two levels of folders.
std::vector<fs::path> png_files_below(const fs::path& top) {
  std::vector<fs::path> all;
  const auto add = [&](const fs::path& folder) {
    std::ranges::move(png_files_in(folder), std::back_inserter(all));
    if (all.size() > most_picture_files)
      throw InputError(top.string(), " has over ", most_picture_files,
                       " pictures, which is the limit. Is it the right folder?");
  };
  for (const fs::path& folder : list_folder(top)) {
    add(folder);
    for (const fs::path& inner : list_folder(folder)) {
      if (!inner.has_extension()) add(inner);
    }
  }
  return all;
}

// Reads the folders of one set.
class AnimationReader {
 public:
  explicit AnimationReader(fs::path top) : top_(std::move(top)) {}

  Animation read(const fs::path& folder, std::size_t most = most_picture_files) {
    Animation animation;
    for (const fs::path& path : png_files_in(folder)) {
      if (animation.size() < most) animation.push_back(picture_in(path));
    }
    return animation;
  }

  Animation require(std::string_view name, std::size_t fewest) {
    const fs::path folder = find_ignoring_case(top_, name);
    Animation animation = read(folder);
    if (animation.size() < fewest)
      throw InputError(folder.string(), " has ", animation.size(), " PNG files, and needs ", fewest,
                       " or more. Copy it again from the game.");
    return animation;
  }

 private:
  std::shared_ptr<const Picture> picture_in(const fs::path& path) {
    const NamedText file = read_file(path, largest_picture_file);
    std::shared_ptr<const Picture>& known = by_hash_[hash_of(file.text)];
    if (known) return known;
    known = std::make_shared<Picture>(decode_png(file));
    bytes_ += known->pixels.size() * sizeof(Pixel);
    if (bytes_ > most_decoded_bytes)
      throw InputError("The pictures in ", top_.string(), " would take over ",
                       most_decoded_bytes >> 20, " MB, which is the limit. Make them smaller.");
    return known;
  }

  fs::path top_;
  std::map<std::string, std::shared_ptr<const Picture>> by_hash_;
  std::size_t bytes_ = 0;
};

// The Motion.csv beside the pictures names their folders, whatever data the game is played with.
FighterArt read_fighter_art(const fs::path& graphics) {
  const CharacterFiles files(graphics.parent_path());
  const ParsedCharacter parsed = inspect_character(files.name, files.settings, files.motions);
  AnimationReader reader(graphics);
  FighterArt art;
  for (const Action action : all_actions) {
    const std::string& image = parsed.images[index_of(action)];
    if (image.find_first_of("/\\:") != std::string::npos || image.starts_with('.'))
      throw InputError(files.motions.name, ", ", name_of(action), ", column Image: found ",
                       in_quotes(image), ". Write the name of a folder in ", graphics.string(),
                       ".");
    const std::string_view folder = image.empty() ? name_of(action) : image;
    art.animations[index_of(action)] = reader.require(folder, 1);
    art.folders[index_of(action)] = fs::absolute(find_ignoring_case(graphics, folder));
  }
  return art;
}

StageArt read_stage_art(const fs::path& graphics) {
  AnimationReader reader(graphics);
  const auto inside = [&](std::string_view name) { return find_ignoring_case(graphics, name); };
  StageArt art{.folder = fs::absolute(graphics),
               .fireball = reader.require("hadouken", 1),
               .super_fireball = reader.require("super", 1),
               .digits = reader.require("counter", 10),
               .hit_text = reader.require("hitText", 1),
               .background = reader.read(inside("background"), 1)};
  constexpr std::array places{"1st", "2nd", "3rd", "4th"};
  for (std::size_t i = 0; i < places.size(); ++i)
    art.hit_effects[i] = reader.read(find_ignoring_case(inside("hitEffect"), places[i]), 1);
  for (const fs::path& folder : list_folder(inside("upper")))
    art.uppercut_flashes[folder.filename().string()] = reader.read(folder, 1);
  return art;
}

// Empty if none of them has any.
fs::path first_graphics_in(const std::vector<fs::path>& folders) {
  for (const fs::path& folder : folders) {
    fs::path graphics = find_ignoring_case(folder, "graphics");
    if (!list_folder(graphics).empty()) return graphics;
  }
  return {};
}

fs::path fighter_graphics(const std::string& character, const Venue& venue) {
  const auto in_game = [&](const fs::path& home) {
    return find_ignoring_case(home / "data/characters", character);
  };
  std::vector<fs::path> folders;
  if (const std::string& art = venue.media.art; !art.empty()) {
    if (!fs::is_directory(fs::path(art) / "data/characters"))
      throw InputError(art, " has no data/characters. For the art, give the folder that holds ",
                       "data/characters and data/graphics, as the official game's does.");
    folders.push_back(in_game(art));
  }
  if (const Catalogue catalogue(venue); catalogue.has(character))
    folders.push_back(catalogue.folder(character));
  if (!venue.ice.empty()) folders.push_back(in_game(venue.ice));
  return first_graphics_in(folders);
}

fs::path stage_graphics(const fs::path& of_fighter, const Venue& venue) {
  std::vector<fs::path> folders{normal_path(of_fighter / "../../..")};
  if (!venue.media.art.empty()) folders.insert(folders.begin(), fs::path(venue.media.art) / "data");
  if (!venue.ice.empty()) folders.push_back(fs::path(venue.ice) / "data");
  return first_graphics_in(folders);
}

}  // namespace

Art art_at_hand(const Matchup& matchup, const Venue& venue) {
  static FileCache<FighterArt> fighters(sets_kept);
  static FileCache<StageArt> stages(sets_kept);
  Art art;
  for (const Side side : both_sides) {
    const std::string& name = matchup.characters[side].name;
    if (side == Side::p2 && name == matchup.characters.p1.name) {
      art.fighters.p2 = art.fighters.p1;
      break;
    }
    if (const fs::path own = fighter_graphics(name, venue); !own.empty()) {
      std::vector<fs::path> files = png_files_below(own);
      files.push_back(find_ignoring_case(own.parent_path(), motions_file_name));
      art.fighters[side] = fighters.get(files, [&] { return read_fighter_art(own); });
      if (const fs::path shared = stage_graphics(own, venue); !art.stage && !shared.empty())
        art.stage = stages.get(png_files_below(shared), [&] { return read_stage_art(shared); });
    }
    if (is_official_character(name) && !(art.fighters[side] && art.stage))
      art.missing.push_back(name);
  }
  return art;
}

Art official_art(const Matchup& matchup, const Venue& venue) {
  Art art = art_at_hand(matchup, venue);
  if (!art.missing.empty()) throw InputError(missing_art_text(art));
  return art;
}

std::vector<fs::path> files_of_art(const std::string& character, const Venue& venue) {
  const fs::path own = fighter_graphics(character, venue);
  if (own.empty()) return {};
  std::vector<fs::path> files = png_files_below(own);
  std::ranges::move(png_files_below(stage_graphics(own, venue)), std::back_inserter(files));
  return files;
}

void check_art(const std::set<std::string>& characters, const Venue& venue) {
  std::set<fs::path> files;
  for (const std::string& character : characters)
    std::ranges::move(files_of_art(character, venue), std::inserter(files, files.end()));
  for (const fs::path& file : files) check_png(read_file(file, largest_picture_file));
}

std::string missing_art_text(const Art& art) {
  return concat("The pictures of ", art.missing.front(),
                " were not found. They are data/characters/", art.missing.front(),
                "/graphics and data/graphics in the official game, from "
                "https://github.com/TeamFightingICE/FightingICE (tag v4.5, or a later release's "
                "resources). Set FIGHTINGICE_HOME to its folder, or give that as --art (in Python, "
                "art=).");
}

}  // namespace icebreaker

#include "simulator/replay.hpp"

#include <algorithm>
#include <boost/endian/buffers.hpp>

#include "simulator/error.hpp"

namespace icebreaker {
namespace {

using Int32 = boost::endian::big_int32_buf_t;

constexpr int hp_marker = -1;

struct StoredHeader {
  Int32 marker, hp, character;
};

struct StoredFighter {
  std::uint8_t facing_right, timer, action;
  Int32 hp, energy, x, y;
  Key key;
};
static_assert(sizeof(StoredFighter) == 20);

template <class T>
T take(std::string_view& bytes) {
  T value;
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value);
  bytes.remove_prefix(sizeof value);
  return value;
}

template <class T>
void append(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

// In time mode an unlisted character also reads -1, but the second marker is then missing.
bool has_hp_header(std::string_view bytes) {
  if (bytes.size() < sizeof(PerSide<StoredHeader>)) return false;
  const auto header = take<PerSide<StoredHeader>>(bytes);
  return header.p1.marker.value() == hp_marker && header.p2.marker.value() == hp_marker;
}

Replay parse_header(const NamedText& file, std::string_view& bytes) {
  if (bytes.size() < sizeof(PerSide<Int32>)) {
    throw InputError(file.name, " has only ", bytes.size(),
                     " bytes, less than a replay's header. The game may have been killed before it "
                     "wrote anything.");
  }
  Replay replay;
  replay.knockouts = has_hp_header(bytes);
  for (const Side side : both_sides) {
    if (replay.knockouts) {
      const auto header = take<StoredHeader>(bytes);
      replay.start_hp[side] = header.hp.value();
      replay.characters[side] = header.character.value();
    } else {
      replay.characters[side] = take<Int32>(bytes).value();
    }
    const int character = replay.characters[side];
    const int hp = replay.start_hp[side];
    if (character < unlisted_character || character >= std::ssize(listed_in_7_1) || hp < 0 ||
        hp > max_start_hp) {
      throw InputError(
          file.name, " is not a FightingICE replay, or is cut off in its header: ", name_of(side),
          " has character ", character, " and ", hp, " HP. Give a .dat file from log/replay.");
    }
  }
  return replay;
}

}  // namespace

int character_number(std::string_view name, RuleSet rules) {
  const std::span listed = characters_listed_by(rules);
  const auto found = std::ranges::find(listed, name);
  return found == listed.end() ? unlisted_character : static_cast<int>(found - listed.begin());
}

Replay empty_replay(const Matchup& matchup) {
  return {.knockouts = matchup.knockouts,
          .start_hp = matchup.start_hp,
          .characters = {character_number(matchup.characters.p1.name, matchup.rules),
                         character_number(matchup.characters.p2.name, matchup.rules)}};
}

Replay parse_replay(const NamedText& file) {
  reject_lfs_pointer(file);
  std::string_view bytes = file.text;
  Replay replay = parse_header(file, bytes);
  replay.frames.resize(bytes.size() / sizeof(PerSide<StoredFighter>));
  for (FrameRecord& frame : replay.frames) {
    for (const Side side : both_sides) {
      const auto f = take<StoredFighter>(bytes);
      frame[side] = {f.hp.value(),   f.energy.value(), f.x.value(), f.y.value(),
                     f.facing_right, f.timer,          f.action,    f.key};
    }
  }
  replay.leftover_bytes = static_cast<int>(bytes.size());
  return replay;
}

std::string replay_bytes(const Replay& replay) {
  std::string bytes;
  for (const Side side : both_sides) {
    if (replay.knockouts) {
      append(bytes, StoredHeader{Int32(hp_marker), Int32(replay.start_hp[side]),
                                 Int32(replay.characters[side])});
    } else {
      append(bytes, Int32(replay.characters[side]));
    }
  }
  for (const FrameRecord& frame : replay.frames) {
    for (const FighterRecord& f : {frame.p1, frame.p2}) {
      append(bytes, StoredFighter{f.facing_right, f.timer, f.action, Int32(f.hp), Int32(f.energy),
                                  Int32(f.x), Int32(f.y), f.key});
    }
  }
  return bytes;
}

}  // namespace icebreaker
